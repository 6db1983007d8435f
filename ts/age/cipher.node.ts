// What `#cipher` is under the import condition `node`.
import { createCipheriv, createDecipheriv, getCiphers } from 'node:crypto';
import { TAG_BYTES } from '../runtime/chacha20-poly1305.ts';
import { type Cipher, cipher as sodiumCipher } from './cipher.ts';

const NAME = 'chacha20-poly1305';
const OPTIONS = { authTagLength: TAG_BYTES };

/** Callers get the same class in every runtime, and not a Buffer, whose `slice` does not copy. */
const plainView = ({ buffer, byteOffset, length }: Uint8Array) => new Uint8Array(buffer, byteOffset, length);

const nodeCipher: Cipher = {
  seal(key, nonce, plain) {
    const sealer = createCipheriv(NAME, key, nonce, OPTIONS);
    const body = sealer.update(plain);
    sealer.final();
    return [body, sealer.getAuthTag()].filter(({ length }) => length > 0).map(plainView);
  },
  open(key, nonce, sealed) {
    const opener = createDecipheriv(NAME, key, nonce, OPTIONS);
    opener.setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = opener.update(sealed.subarray(0, -TAG_BYTES));
    try {
      opener.final();
      return plainView(plain);
    } catch {
      plain.fill(0);
      return null;
    }
  },
};

/** Bun and Electron match the condition too, and are built on BoringSSL, which may lack the cipher. */
export const cipher: Cipher = getCiphers().includes(NAME) ? nodeCipher : sodiumCipher;
