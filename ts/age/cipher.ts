// What `#cipher` is everywhere but in Node. Browsers' WebCrypto lacks this cipher.
import { chacha20Poly1305 } from '../runtime/chacha20-poly1305.ts';

/** ChaCha20-Poly1305 with no associated data, on one chunk of a file. Results are new arrays. */
export interface Cipher {
  /** Gives the ciphertext and its tag in one piece or several, since joining them would cost a copy. */
  seal(key: Uint8Array, nonce: Uint8Array, plain: Uint8Array): Uint8Array[];
  /** Gives null unless `sealed` is authentic. */
  open(key: Uint8Array, nonce: Uint8Array, sealed: Uint8Array): Uint8Array | null;
}

export const cipher: Cipher = {
  seal: (key, nonce, plain) => [chacha20Poly1305.shared().seal(key, nonce, plain)],
  open: (key, nonce, sealed) => chacha20Poly1305.shared().open(key, nonce, sealed),
};
