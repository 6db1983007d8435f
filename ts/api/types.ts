/** Any view or buffer, at any offset and from any realm. Never a string. */
export type Bytes = ArrayBufferView | ArrayBuffer;

/** A Uint8Array on an ArrayBuffer of its own, as WebCrypto wants. Spelled so for TypeScript before 5.7. */
export type NewBytes = ReturnType<typeof Uint8Array.of>;

/** What has a length, such as "a mceliece460896 secret key", and which kind of thing that is. */
export type KnownLength = [length: number, kind: keyof Kem['lengths'], what: string];

/** Returns exactly `length` random bytes. */
export type RandomSource = (length: number) => Uint8Array;

/** An attempt at a key can fail, and the next one starts again at fraction 0. The first is attempt 1. */
export type Progress = { attempt: number; fraction: number };

export interface KeyPair {
  publicKey: NewBytes;
  secretKey: NewBytes;
}

export interface Encapsulation {
  cipherText: NewBytes;
  sharedSecret: NewBytes;
}

export interface KeygenOptions {
  /** The bytes that the specification draws. The same seed gives the same keys. */
  seed?: Bytes;
  /** Aborting rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface EncapsulateOptions {
  /** For known-answer tests: called exactly as the specification draws. */
  random?: RandomSource;
}

/** A public key, checked once and laid out for speed. */
export interface LoadedPublicKey {
  encapsulate(options?: EncapsulateOptions): Encapsulation;
  /** Frees the key. Later calls throw `ERR_KEY_DESTROYED`; a second `destroy` does nothing. */
  destroy(): void;
}

/**
 * A secret key with its precomputation. Where `security.reusableKeys` is false, it works once, wipes itself,
 * and then throws `ERR_KEY_SPENT`.
 */
export interface LoadedSecretKey {
  decapsulate(cipherText: Bytes): NewBytes;
  /** Zeroes the key. Later calls throw `ERR_KEY_DESTROYED`; a second `destroy` does nothing. */
  destroy(): void;
}

/**
 * One parameter set of a key encapsulation mechanism. Results are new arrays that the caller owns.
 * Bad input throws a `KemError`.
 *
 * @example
 * const { publicKey, secretKey } = kem.keygen();
 * const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
 * kem.decapsulate(cipherText, secretKey); // equals sharedSecret
 */
export interface Kem {
  readonly name: string;
  readonly lengths: {
    readonly seed: number;
    readonly publicKey: number;
    readonly secretKey: number;
    readonly cipherText: number;
    readonly sharedSecret: number;
  };
  readonly security: { readonly reusableKeys: boolean; readonly note: string };

  /** Makes a key pair, from `seed` if there is one. */
  keygen(seed?: Bytes): KeyPair;
  /** Gives the same keys as `keygen`, and yields to the event loop while it works. */
  keygenAsync(options?: KeygenOptions): Promise<KeyPair>;
  /** Rebuilds the public key, which takes a key generation. Refuses a damaged secret key, if it can tell. */
  getPublicKey(secretKey: Bytes): NewBytes;
  /** Makes a fresh shared secret, and the ciphertext that carries it to the owner of `publicKey`. */
  encapsulate(publicKey: Bytes, options?: EncapsulateOptions): Encapsulation;
  /** Recovers the shared secret. A tampered ciphertext does not throw: it gives an unrelated secret. */
  decapsulate(cipherText: Bytes, secretKey: Bytes): NewBytes;

  /** Prepares a public key for many encapsulations. The caller's bytes are not kept. */
  loadPublicKey(publicKey: Bytes): LoadedPublicKey;
  /** Prepares a secret key for many decapsulations. The caller's bytes are not kept. */
  loadSecretKey(secretKey: Bytes): LoadedSecretKey;
}

/**
 * A scheme's bare trapdoor, as its paper prints it. It hides nothing by itself, and whoever can call
 * `decrypt` on a key can break that key's KEM.
 */
export interface Textbook {
  readonly lengths: { readonly message: number };
  /** Takes a message of exactly `lengths.message` bytes, whose unused high bits are zero. */
  encrypt(publicKey: Bytes, message: Bytes, options?: EncapsulateOptions): NewBytes;
  /** Throws `ERR_DECODING` if the ciphertext does not decode. */
  decrypt(cipherText: Bytes, secretKey: Bytes): NewBytes;
}

/** A KEM that also exposes the trapdoor that it is built on. */
export interface TextbookKem extends Kem {
  readonly textbook: Textbook;
}
