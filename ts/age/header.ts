// The header of an age file. age-encryption writes, parses and authenticates it; this file bounds it.
import { concatBytes } from '@noble/hashes/utils.js';
import { Decrypter, Encrypter, type Recipient, type Stanza } from 'age-encryption';
import { TAG_BYTES } from '../runtime/chacha20-poly1305.ts';
import { KemError } from '../support/errors.ts';
import { NONCE_BYTES } from './payload.ts';
import type { ByteReader } from './reader.ts';
import { parseStanza, STANZA_TYPE } from './stanza.ts';

export const MAX_STANZAS = 128;
export const MAX_HEADER_BYTES = 4 << 20;
const UNPARSED = 'is malformed: the file is damaged';
const VERSION_LINE = 'age-encryption.org/v1';

export function checkStanzaCount(count: number): void {
  if (count <= MAX_STANZAS) return;
  throw new KemError('ERR_LIMIT', `A file can have at most ${MAX_STANZAS} recipients, got ${count}`);
}

/** Given bytes, the library would gather them with `Response`, for which Node loads its whole HTTP client. */
async function emptyFile(encrypter: Encrypter): Promise<Uint8Array> {
  const nothing = new ReadableStream<Uint8Array>({ start: (controller) => controller.close() });
  const parts: Uint8Array[] = [];
  const reader = (await encrypter.encrypt(nothing)).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) parts.push(next.value);
  return concatBytes(...parts);
}

/** A header for a new file key, which the caller wipes. */
export async function createHeader(
  recipients: readonly Recipient[],
): Promise<{ bytes: Uint8Array; fileKey: Uint8Array }> {
  checkStanzaCount(recipients.length);
  let [lent, fileKey]: [Uint8Array, Uint8Array] = [new Uint8Array(0), new Uint8Array(0)];
  const encrypter = new Encrypter();
  encrypter.addRecipient({
    wrapFileKey(key) {
      // The array is the library's, which may wipe it once the header is made.
      [lent, fileKey] = [key, new Uint8Array(key)];
      return [];
    },
  });
  for (const recipient of recipients) encrypter.addRecipient(recipient);
  try {
    return { bytes: (await emptyFile(encrypter)).subarray(0, -(NONCE_BYTES + TAG_BYTES)), fileKey };
  } catch (error) {
    fileKey.fill(0);
    throw error;
  } finally {
    lent.fill(0);
  }
}

function malformed(cause: string): KemError {
  return new KemError('ERR_FILE_FORMAT', `The file's header ${cause}`);
}

function checkVersion(text: string): void {
  if (text.startsWith(`${VERSION_LINE}\n`) || VERSION_LINE.startsWith(text)) return;
  if (/^age-encryption\.org\/v\d+\n/.test(text)) throw malformed('is of an age version other than 1');
  throw malformed('has a damaged first line; saving or sending an encrypted file as text does that');
}

/** The header's text, found within the limits and not yet parsed. If it is not ASCII, the parser will refuse it. */
async function findHeader(input: ByteReader): Promise<string> {
  for (let length = 16_384; length <= MAX_HEADER_BYTES; length *= 2) {
    const bytes = await input.peek(length);
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
    checkVersion(text);
    const macLine = text.indexOf('\n---');
    const end = macLine < 0 ? -1 : text.indexOf('\n', macLine + 1);
    if (end >= 0) return text.slice(0, end + 1);
    if (bytes.length < length) throw malformed('has no end: the file is cut short or damaged');
  }
  throw new KemError('ERR_LIMIT', `The file's header is over the limit of ${MAX_HEADER_BYTES >> 20} MiB`);
}

/** The bytes of a header that is within the limits. */
export async function readHeader(input: ByteReader): Promise<Uint8Array> {
  const text = await findHeader(input);
  let count = 0;
  for (const _ of text.matchAll(/\n->/g)) count++;
  checkStanzaCount(count);
  if (count === 0 || !/\n--- \S{43}\n$/.test(text)) throw malformed(UNPARSED);
  const bytes = (await input.peek(text.length)).slice();
  input.skip(bytes.length);
  return bytes;
}

type Unwrap = (stanzas: Stanza[]) => Promise<Uint8Array | null> | null;

/**
 * Parses a header, and asks `unwrap` for its file key, which the caller wipes. The library's errors quote their input,
 * and can be told apart only by their wording, so how far it got tells what is wrong.
 */
export async function openHeader(header: Uint8Array, unwrap: Unwrap) {
  let stanzas: Stanza[] | undefined;
  let unwrapped: ReturnType<Unwrap> = null;
  const decrypter = new Decrypter();
  decrypter.addIdentity({
    unwrapFileKey(parsed) {
      stanzas = parsed;
      unwrapped = Promise.resolve().then(() => {
        for (const stanza of parsed) parseStanza(stanza);
        return unwrap(parsed);
      });
      return unwrapped;
    },
  });
  const isAuthentic = await decrypter.decryptHeader(header).then(Boolean, () => false);
  if (!stanzas) throw malformed(UNPARSED);
  const fileKey = (await unwrapped) as Uint8Array | null;
  if (isAuthentic || !fileKey) return { stanzas, fileKey };
  fileKey.fill(0);
  throw new KemError('ERR_FILE_DAMAGED', "The file's header has been altered: its MAC does not match");
}

/** The stanzas of a well-formed header, not authenticated. */
export const stanzasOf = async (header: Uint8Array): Promise<Stanza[]> =>
  (await openHeader(header, () => null)).stanzas;

/** Whom a header is for, such as "2 mceliece348864f, 1 X25519 (not codekem)". It is printable ASCII. */
export function describeStanzas(stanzas: readonly Stanza[]): string {
  const counts = new Map<string, number>();
  for (const { args } of stanzas) {
    const [type = '', name = ''] = args.map((arg) => arg.slice(0, 30));
    // rage adds a stanza of random bytes, to keep readers tolerant. It is for nobody.
    if (args[0]?.endsWith('-grease')) continue;
    const label = type === STANZA_TYPE ? name : `${type} (not codekem)`;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return Array.from(counts, ([label, count]) => `${count} ${label}`).join(', ') || 'none';
}
