import { KemError } from '../support/errors.ts';

/** `cause` must hold nothing that was read from the input, which may be a secret key in any state. */
export function unreadable(cause: string): KemError {
  return new KemError('ERR_KEY_ENCODING', `Cannot read this key: ${cause}`);
}
