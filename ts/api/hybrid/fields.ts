import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { NewBytes } from '../types.ts';
import type { Hash } from './hashes.ts';

/** Starts the first field of every hash that gives a secret. */
export const LABEL = 'codekem/v1';

/** Hashes each field after its length (four bytes, big-endian), so that no two lists give the same input. */
export function hashFields(hash: Hash, fields: readonly (string | Uint8Array)[]): NewBytes {
  const length = new Uint8Array(4);
  for (const field of fields) {
    const bytes = typeof field === 'string' ? utf8ToBytes(field) : field;
    new DataView(length.buffer).setUint32(0, bytes.length);
    hash.update(length);
    hash.update(bytes);
  }
  return hash.digest() as NewBytes;
}
