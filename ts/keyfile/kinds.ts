// Tells files apart by their markers, so that a message can say what a wrong file is.

import { KemError } from '../support/errors.ts';
import { decodeText } from './text.ts';

export const MAX_KEY_FILE_BYTES = 8 << 20;

/** Drops all that wrapping, indenting and pasting add: white space, soft hyphens and zero-width spaces. */
export function squeeze(text: string): string {
  return text.replace(/[\s\u00ad\u200b\u2060]+/g, '');
}

/** Each pattern applies to squeezed text. The first match counts. */
const KINDS = [
  { id: 'encrypted', pattern: /^age-encryption\.org\//, name: 'an encrypted file' },
  { id: 'armored', pattern: /^-----BEGINAGEENCRYPTEDFILE-----/, name: 'an armored encrypted file' },
  { id: 'identity', pattern: /AGE-PLUGIN-CODEKEM-1/i, name: 'an identity (a secret key)' },
  { id: 'recipient', pattern: /-----BEGINCODEKEMRECIPIENT-----/, name: 'a recipient (a public key)' },
  { id: 'other key', pattern: /AGE-(SECRET-KEY|PLUGIN)-[\w-]{30}/, name: 'an age identity of another type' },
  { id: 'other key', pattern: /^age1codekem1/, name: 'a recipient string for the age command' },
  { id: 'other key', pattern: /^age1[a-z0-9]{50}/, name: 'an age recipient of another type' },
  { id: 'other key', pattern: /^-----BEGIN[A-Z]{0,20}KEY-----/, name: 'a PEM key' },
  { id: 'other key', pattern: /^(ssh|ecdsa|sk)-[\w@.-]{3,40}AAAA/, name: 'an SSH key' },
  { id: 'other', pattern: /-----BEGINAGEENCRYPTEDFILE-----/, name: 'armor with other text before it' },
  { id: 'other', pattern: /^$/, name: 'empty' },
  { id: 'other', pattern: /^\ufffd{0,2}(\0?[ -~]?\0){16}/, name: 'binary data, or UTF-16 read as UTF-8' },
  { id: 'other', pattern: /[\0\ufffd]/, name: 'binary data' },
  { id: 'other', pattern: /^[\w./\\:~-]{1,255}\.(key|pub)$/, name: "a file's name, not its content" },
] as const;

export type Kind = { id: (typeof KINDS)[number]['id']; name: string };

/** What a file is, judged by all or the start of it. `name` completes "this is", and quotes nothing. */
export function kindOf(file: string | Uint8Array): Kind {
  const text = squeeze(decodeText(file));
  return KINDS.find(({ pattern }) => pattern.test(text)) ?? { id: 'other', name: 'some other text' };
}

/** The text of a key file, which is bounded before anything reads it. */
export function keyText(file: string | Uint8Array): string {
  if (file.length > MAX_KEY_FILE_BYTES) {
    throw new KemError(
      'ERR_LIMIT',
      `This is too large for a key: the limit is ${MAX_KEY_FILE_BYTES >> 20} MiB`,
    );
  }
  return decodeText(file);
}
