// A public key is too long for a recipient string, so the string points to its file and pins its fingerprint.
import { isUtf8 } from 'node:buffer';
import { realpathSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { bech32 } from '@scure/base';
import { RecipientKey } from '../../age/keys.ts';
import { parseRecipient, type RecipientFields } from '../../age/recipient.ts';
import { about, Failure, quote } from '../failure.ts';
import { readKeyFile } from '../input.ts';

const PREFIX = 'age1codekem';
const VERSION = 1;
const PATH_OFFSET = 1 + 32;
/** The longest line that age reads from a file of recipients. */
const MAX_LENGTH = 8192;

export interface Pointer {
  fingerprint: Uint8Array;
  path: string;
}

export function formatPointer({ fingerprint, path }: Pointer): string {
  const data = Buffer.concat([Uint8Array.of(VERSION), fingerprint, Buffer.from(path)]);
  return bech32.encode(PREFIX, bech32.toWords(data), MAX_LENGTH);
}

export function parsePointer(text: string): Pointer {
  const decoded = bech32.decodeUnsafe(text, MAX_LENGTH);
  const data = decoded?.prefix === PREFIX && bech32.fromWordsUnsafe(decoded.words);
  if (data && data[0] === VERSION && isUtf8(data.subarray(PATH_OFFSET))) {
    const path = Buffer.from(data).toString('utf8', PATH_OFFSET);
    if (isAbsolute(path) && !path.includes('\0')) return { fingerprint: data.slice(1, PATH_OFFSET), path };
  }
  throw new Failure('the recipient string is damaged or of a later version; make it with age-plugin-codekem');
}

/** A recipient string may come from anyone, so it must not make us open a device or wait on a pipe. */
function readRecipient(path: string): Promise<RecipientFields> {
  return about(quote(path), () => {
    if (!statSync(path).isFile()) throw new Error('this is not a regular file');
    return readKeyFile(path, parseRecipient);
  });
}

/** The recipient string for a file. The path is absolute, because age starts plugins in another folder. */
export async function pointTo(file: string): Promise<string> {
  const path = await about(quote(file), () => realpathSync.native(file));
  return formatPointer({ fingerprint: (await readRecipient(path)).fingerprint, path });
}

export async function follow(text: string): Promise<RecipientKey> {
  const { fingerprint, path } = parsePointer(text);
  const keys = await readRecipient(path);
  if (Buffer.compare(keys.fingerprint, fingerprint) === 0) return new RecipientKey(keys);
  throw new Failure(`${quote(path)} holds another key than the one that this recipient string was made for`);
}
