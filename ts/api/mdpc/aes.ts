// AES-CBC and AES-CMAC (RFC 4493), on the AES of WebCrypto.
import { KemError } from '../../support/errors.ts';

type Owned = Uint8Array<ArrayBuffer>;

export const BLOCK = 16;

export function requireWebCrypto(): void {
  if (globalThis.crypto?.subtle !== undefined) return;
  const message = 'seal and open need crypto.subtle, which a browser offers only on HTTPS and localhost';
  throw new KemError('ERR_ENGINE', message);
}

/** Encryption pads as PKCS#7 says. Decryption rejects if the padding is wrong. */
export async function cbc(way: 'encrypt' | 'decrypt', key: Owned, iv: Owned, data: Owned): Promise<Owned> {
  const imported = await crypto.subtle.importKey('raw', key, 'AES-CBC', false, [way]);
  return new Uint8Array(await crypto.subtle[way]({ name: 'AES-CBC', iv }, imported, data));
}

/** The last block of CBC from a zero IV, on whole blocks. WebCrypto adds one of padding after it. */
async function cbcMac(key: Owned, blocks: Owned): Promise<Owned> {
  const chain = await cbc('encrypt', key, new Uint8Array(BLOCK), blocks);
  const last = chain.slice(-2 * BLOCK, -BLOCK);
  chain.fill(0);
  return last;
}

/** Multiplies by x in GF(2^128), in place and without a branch. */
function double(block: Uint8Array): void {
  let carry = -((block[0] as number) >> 7) & 0x87;
  for (let i = BLOCK - 1; i >= 0; i--) {
    const byte = block[i] as number;
    block[i] = (byte << 1) ^ carry;
    carry = byte >> 7;
  }
}

/** The tag of the parts, one after another. */
export async function cmac(key: Owned, ...parts: Uint8Array[]): Promise<Owned> {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  const blocks = new Uint8Array(Math.max(1, Math.ceil(size / BLOCK)) * BLOCK);
  let offset = 0;
  for (const part of parts) {
    blocks.set(part, offset);
    offset += part.length;
  }

  const subkey = await cbcMac(key, new Uint8Array(BLOCK));
  double(subkey);
  if (size < blocks.length) {
    blocks[size] = 0x80;
    double(subkey);
  }
  const last = blocks.subarray(-BLOCK);
  for (let i = 0; i < BLOCK; i++) last[i] = (last[i] as number) ^ (subkey[i] as number);
  subkey.fill(0);
  return cbcMac(key, blocks).finally(() => last.fill(0));
}
