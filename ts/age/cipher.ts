import { chacha20poly1305 } from '@noble/ciphers/chacha.js';

export const TAG_BYTES = 16;

/** ChaCha20-Poly1305 with no associated data. Results are new arrays. */
export interface Cipher {
  /** Gives the ciphertext and its tag in one piece or several, since joining them would cost a copy. */
  seal(key: Uint8Array, nonce: Uint8Array, plain: Uint8Array): Uint8Array[];
  /** Gives null unless `sealed` is authentic. */
  open(key: Uint8Array, nonce: Uint8Array, sealed: Uint8Array): Uint8Array | null;
}

/** In JavaScript, since browsers' WebCrypto lacks this cipher. */
export const portableCipher: Cipher = {
  seal: (key, nonce, plain) => [chacha20poly1305(key, nonce).encrypt(plain)],
  open(key, nonce, sealed) {
    try {
      return chacha20poly1305(key, nonce).decrypt(sealed);
    } catch {
      return null;
    }
  },
};
