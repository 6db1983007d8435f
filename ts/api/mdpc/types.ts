import type { Bytes, LoadedSecretKey, NewBytes, TextbookKem } from '../types.ts';

/** A loaded key that works once: for one `decapsulate`, or one `open`. */
export interface HybridSecretKey extends LoadedSecretKey {
  /** Recovers a sealed message, and spends the key. Rejects with `ERR_SEAL_BROKEN` whatever is wrong with it. */
  open(sealed: Bytes): Promise<NewBytes>;
}

/**
 * A KEM that also encrypts whole messages.
 *
 * @example
 * const sealed = await kem.seal(publicKey, message);
 * await kem.loadSecretKey(secretKey).open(sealed); // equals message
 */
export interface HybridKem extends TextbookKem {
  /** Encrypts and authenticates a message of up to 1 GiB. */
  seal(publicKey: Bytes, message: Bytes): Promise<NewBytes>;
  loadSecretKey(secretKey: Bytes): HybridSecretKey;
}
