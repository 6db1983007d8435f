// The codekem/v1 stanza: a file key, wrapped under the hybrid of a code-based KEM and X-Wing.
import { concatBytes } from '@noble/hashes/utils.js';
import { Stanza } from 'age-encryption';
import { cipher } from '#cipher';
import { encapsulate, type Receiver, type SecretKeys } from '../api/hybrid/combiner.ts';
import { LABEL } from '../api/hybrid/fields.ts';
import type { Kem } from '../api/types.ts';
import { TAG_BYTES } from '../runtime/chacha20-poly1305.ts';
import { X_WING_LENGTHS } from '../runtime/x-wing.ts';
import { KemError } from '../support/errors.ts';
import { findKem } from './kems.ts';

export const STANZA_TYPE = LABEL;
export const FILE_KEY_BYTES = 16;
const WRAPPED_KEY_BYTES = FILE_KEY_BYTES + TAG_BYTES;
/** Each wrapping key seals one message, so the nonce can be fixed. */
const ZERO_NONCE = new Uint8Array(12);

/** The parts of a stanza. */
export interface Wrapped {
  kem: Kem;
  cipherText: Uint8Array;
  wrappedKey: Uint8Array;
}

function malformed(cause: string): KemError {
  return new KemError('ERR_FILE_FORMAT', `The file's header has a malformed ${STANZA_TYPE} stanza: ${cause}`);
}

/** Encapsulates now. The result holds nothing of the public keys, and wraps one file key. */
export function wrapperFor(to: Receiver): (fileKey: Uint8Array) => Stanza {
  const { cipherText, sharedSecret: key } = encapsulate('wrapping key', to);
  const args = [STANZA_TYPE, to.kem.name];
  return (fileKey) => {
    const body = concatBytes(cipherText, ...cipher.seal(key, ZERO_NONCE, fileKey));
    key.fill(0);
    return new Stanza(args, body);
  };
}

/** The file key, or null if it was wrapped for another key. */
export function unwrap({ cipherText, wrappedKey }: Wrapped, own: SecretKeys): Uint8Array | null {
  let key: Uint8Array | undefined;
  try {
    key = own.decapsulate('wrapping key', cipherText);
    return cipher.open(key, ZERO_NONCE, wrappedKey);
  } catch (error) {
    throw error instanceof KemError && error.code === 'ERR_CIPHERTEXT' ? malformed(error.message) : error;
  } finally {
    key?.fill(0);
  }
}

/** Null for another type of stanza, and for a KEM that this release lacks: they are for someone else. */
export function parseStanza({ args, body }: Stanza): Wrapped | null {
  const [type, name] = args;
  if (type !== STANZA_TYPE) return null;
  if (name === undefined || args.length > 2) throw malformed(`it has ${args.length - 1} arguments, not 1`);
  const kem = findKem(name);
  if (!kem) return null;
  const expected = kem.lengths.cipherText + X_WING_LENGTHS.cipherText + WRAPPED_KEY_BYTES;
  if (body.length !== expected) throw malformed(`${name} needs ${expected} bytes, got ${body.length}`);
  return {
    kem,
    cipherText: body.subarray(0, -WRAPPED_KEY_BYTES),
    wrappedKey: body.subarray(-WRAPPED_KEY_BYTES),
  };
}

/** The stanzas that a key of `kem` may open. A malformed stanza of any KEM throws. */
export function stanzasFor(kem: Kem, stanzas: readonly Stanza[]): Wrapped[] {
  return stanzas.map(parseStanza).filter((wrapped): wrapped is Wrapped => wrapped?.kem === kem);
}
