// AES-CBC and AES-CMAC (RFC 4493), on the AES of WebCrypto.
import { KemError } from '../../support/errors.ts';

type Owned = Uint8Array<ArrayBuffer>;

export const BLOCK = 16;

export function requireWebCrypto(): void {
  if (globalThis.crypto?.subtle !== undefined) return;
  const message = 'seal and open need crypto.subtle, which a browser offers only on HTTPS and localhost';
  throw new KemError('ERR_ENGINE', message);
}

/** WebCrypto copies what it is given and returns a new array, so a long message goes through it in pieces. */
const PIECE = 1 << 20;
const NOTHING = /* @__PURE__ */ new Uint8Array(0);

async function cipherOf(key: Owned) {
  const imported = await crypto.subtle.importKey('raw', key, 'AES-CBC', false, ['encrypt', 'decrypt']);
  return async (way: 'encrypt' | 'decrypt', iv: Owned, data: Owned): Promise<Owned> =>
    new Uint8Array(await crypto.subtle[way]({ name: 'AES-CBC', iv }, imported, data));
}

function* piecesOf(blocks: Owned): Generator<Owned> {
  for (let at = 0; at < blocks.length; at += PIECE) yield blocks.subarray(at, at + PIECE);
}

/** Encrypts whole blocks in place. WebCrypto adds one of padding after each piece, which is dropped. */
export async function encryptBlocks(key: Owned, iv: Owned, blocks: Owned): Promise<void> {
  const cbc = await cipherOf(key);
  let chain = iv;
  for (const piece of piecesOf(blocks)) {
    piece.set((await cbc('encrypt', chain, piece)).subarray(0, -BLOCK));
    chain = piece.subarray(-BLOCK);
  }
}

/** Decrypts whole blocks in place. WebCrypto insists on padding, so each piece gets a block of it. */
export async function decryptBlocks(key: Owned, iv: Owned, blocks: Owned): Promise<void> {
  const cbc = await cipherOf(key);
  const padded = new Uint8Array(Math.min(blocks.length, PIECE) + BLOCK);
  let chain = iv;
  for (const piece of piecesOf(blocks)) {
    const last = piece.slice(-BLOCK);
    padded.set(piece);
    padded.set(await cbc('encrypt', last, NOTHING), piece.length);
    const plain = await cbc('decrypt', chain, padded.subarray(0, piece.length + BLOCK));
    piece.set(plain);
    plain.fill(0);
    chain = last;
  }
}

/** The last block of CBC from a zero IV, over parts that are whole blocks. */
async function cbcMac(key: Owned, ...parts: Owned[]): Promise<Owned> {
  const cbc = await cipherOf(key);
  const last = new Uint8Array(BLOCK);
  for (const piece of parts.flatMap((part) => [...piecesOf(part)])) {
    const chain = await cbc('encrypt', last, piece);
    last.set(chain.subarray(-2 * BLOCK, -BLOCK));
    chain.fill(0);
  }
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

/** The tag of `first` and then `rest`, which are whole blocks. So only the subkey K1 is needed (RFC 4493, 2.4). */
export async function cmac(key: Owned, first: Owned, rest: Owned): Promise<Owned> {
  const last = await cbcMac(key, new Uint8Array(BLOCK));
  double(last);
  for (const [i, byte] of rest.subarray(-BLOCK).entries()) last[i] = (last[i] as number) ^ byte;
  return cbcMac(key, first, rest.subarray(0, -BLOCK), last).finally(() => last.fill(0));
}
