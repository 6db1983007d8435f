import { createCipheriv, createDecipheriv, getCiphers } from 'node:crypto';
import { type Cipher, portableCipher, TAG_BYTES } from '../age/cipher.ts';

const NAME = 'chacha20-poly1305';
const OPTIONS = { authTagLength: TAG_BYTES };

export const nativeCipher: Cipher = {
  seal(key, nonce, plain) {
    const cipher = createCipheriv(NAME, key, nonce, OPTIONS);
    const body = cipher.update(plain);
    cipher.final();
    return [body, cipher.getAuthTag()];
  },
  open(key, nonce, sealed) {
    const decipher = createDecipheriv(NAME, key, nonce, OPTIONS);
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(0, -TAG_BYTES));
    try {
      decipher.final();
      return plain;
    } catch {
      plain.fill(0);
      return null;
    }
  },
};

/** Runtimes built on BoringSSL lack the native one. */
export function fastestCipher(): Cipher {
  return getCiphers().includes(NAME) ? nativeCipher : portableCipher;
}
