import { classicLookalikes } from '../api/classic/sizes.ts';
import type { Bytes } from '../api/types.ts';
import { describe, isBytes, refuseExtra, toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { isDer } from './der.ts';
import { readKeyInfo } from './key-info.ts';
import { readPem } from './pem.ts';
import { unreadable } from './refusal.ts';
import { decodeText } from './text.ts';
import type { DecodedKey } from './types.ts';

/** Twice the largest key file, which is 3.8 MB as PEM in UTF-16. */
export const MAX_FILE_BYTES = 8_388_608;

/** Says what a file is that holds no key. Only its start is looked at. */
function whatElse(text: string): string {
  const start = text.trimStart().slice(0, 256);
  if (start === '') return 'it is empty';
  if (/AGE-(PLUGIN|SECRET)-|^age-encryption/.test(start))
    return 'it is an age identity or file; see codekem/age';
  if (/^[\w ./\\:~-]+\.(pem|der|key|pub)$/i.test(start))
    return "it is a file's name; give the file's content";
  if (/^[\da-f\s]{32}/i.test(start)) return 'it looks like hex; decode it first';
  if (/[\0\ufffd]/.test(start)) return 'it is binary but not DER, or binary that was read as text';
  return 'it is not DER, and has no BEGIN PUBLIC KEY or BEGIN PRIVATE KEY line';
}

function decodeFile(file: string | Uint8Array): DecodedKey {
  if (typeof file !== 'string' && isDer(file)) return readKeyInfo(file);
  const text = decodeText(file);
  const pem = readPem(text);
  if (pem === undefined) throw unreadable(whatElse(text));
  try {
    const decoded = readKeyInfo(pem.der);
    if ((pem.type ?? decoded.type) === decoded.type) return decoded;
    decoded.key.fill(0);
    throw unreadable(`it is labelled as a ${pem.type} key, but holds a ${decoded.type} key`);
  } finally {
    pem.der.fill(0);
  }
}

/**
 * Reads an SPKI or unencrypted PKCS#8 key, as PEM or DER, as Bouncy Castle or Botan writes it.
 *
 * @param file The text, or the bytes of the file.
 * @throws `ERR_KEY_ENCODING` for a damaged file or one that holds no key; `ERR_UNSUPPORTED_KEM` for a key of
 * another algorithm; `ERR_LIMIT` past 8 MiB.
 * @example
 * const { name, type, key } = decodeKey(await readFile('alice.pem'));
 */
export function decodeKey(file: string | Bytes): DecodedKey;
export function decodeKey(given: unknown, ...extra: unknown[]): DecodedKey {
  refuseExtra(extra, 'decodeKey');
  if (typeof given !== 'string' && !isBytes(given)) {
    throw new KemError('ERR_ARGUMENT', `decodeKey takes text or a file's bytes, got ${describe(given)}`);
  }
  const file = typeof given === 'string' ? given : toBytes(given, 'The key file');
  if (file.length > MAX_FILE_BYTES) {
    throw new KemError('ERR_LIMIT', `This is too large for a key: the limit is ${MAX_FILE_BYTES >> 20} MiB`);
  }
  try {
    return decodeFile(file);
  } catch (error) {
    // A raw key can start like anything, so its length says more than the parser can.
    const [, kind, raw] = classicLookalikes().find(([length]) => length === file.length) ?? [];
    if (typeof file === 'string' || !raw || kind === 'cipherText') throw error;
    throw unreadable(`it has the length of ${raw}, and a raw key needs no decoding`);
  }
}
