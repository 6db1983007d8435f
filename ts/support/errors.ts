/** The stable codes of `KemError`. docs/errors.md says when each is thrown. */
export type KemErrorCode =
  | 'ERR_ARGUMENT'
  | 'ERR_LENGTH'
  | 'ERR_PUBLIC_KEY'
  | 'ERR_SECRET_KEY'
  | 'ERR_CIPHERTEXT'
  | 'ERR_MESSAGE'
  | 'ERR_DECODING'
  | 'ERR_SEAL_BROKEN'
  | 'ERR_RANDOM'
  | 'ERR_KEY_DESTROYED'
  | 'ERR_KEY_SPENT'
  | 'ERR_UNSUPPORTED_KEM'
  | 'ERR_KEY_ENCODING'
  | 'ERR_IDENTITY'
  | 'ERR_RECIPIENT'
  | 'ERR_PASSPHRASE'
  | 'ERR_NOT_A_RECIPIENT'
  | 'ERR_FILE_FORMAT'
  | 'ERR_FILE_DAMAGED'
  | 'ERR_LIMIT'
  | 'ERR_ENGINE'
  | 'ERR_INTERNAL';

/** What this package throws. Test `code`: messages may improve between releases. They never quote a secret. */
export class KemError extends Error {
  override readonly name = 'KemError';
  readonly code: KemErrorCode;

  constructor(code: KemErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
