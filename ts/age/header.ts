// The header of an age file. age-encryption writes, parses and authenticates it; this file bounds it.
import { concatBytes } from '@noble/hashes/utils.js';
import { Decrypter, Encrypter, type Recipient, type Stanza } from 'age-encryption';
import { KemError } from '../support/errors.ts';
import { TAG_BYTES } from './cipher.ts';
import { NONCE_BYTES } from './payload.ts';
import type { ByteReader } from './reader.ts';
import { parseStanza, STANZA_TYPE } from './stanza.ts';

export const MAX_STANZAS = 128;
export const MAX_HEADER_BYTES = 4 << 20;
const VERSION_LINE = 'age-encryption.org/v1';

export interface Header {
  bytes: Uint8Array;
  stanzas: Stanza[];
}

export function checkStanzaCount(count: number): void {
  if (count <= MAX_STANZAS) return;
  throw new KemError('ERR_LIMIT', `A file can have at most ${MAX_STANZAS} recipients, got ${count}`);
}

/** Given bytes, the library would gather them with `Response`, for which Node loads its whole HTTP client. */
async function emptyFile(encrypter: Encrypter): Promise<Uint8Array> {
  const nothing = new ReadableStream<Uint8Array>({ start: (controller) => controller.close() });
  const parts: Uint8Array[] = [];
  await (await encrypter.encrypt(nothing)).pipeTo(
    new WritableStream({ write: (part) => void parts.push(part) }),
  );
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

/** The header's text, found within the limits and not yet parsed. Each byte gives one character. */
async function findHeader(input: ByteReader): Promise<string> {
  for (let length = 1024; length <= MAX_HEADER_BYTES; length *= 2) {
    const bytes = await input.peek(length);
    const text = new TextDecoder().decode(bytes.map((byte) => (byte < 0x80 ? byte : 0)));
    checkVersion(text);
    const macLine = text.indexOf('\n---');
    const end = macLine < 0 ? -1 : text.indexOf('\n', macLine + 1);
    if (end >= 0) return text.slice(0, end + 1);
    if (bytes.length < length) throw malformed('has no end: the file is cut short or damaged');
  }
  throw new KemError('ERR_LIMIT', `The file's header is over the limit of ${MAX_HEADER_BYTES >> 20} MiB`);
}

/** Parses a header, and tells whether `fileKey` authenticates it. `stanzas` is absent if it is malformed. */
async function examine(bytes: Uint8Array, fileKey: Uint8Array | null) {
  let stanzas: Stanza[] | undefined;
  const decrypter = new Decrypter();
  decrypter.addIdentity({
    unwrapFileKey(parsed) {
      stanzas = parsed;
      return fileKey;
    },
  });
  // The library's errors quote their input, and can be told apart only by their wording.
  const isAuthentic = await decrypter.decryptHeader(bytes).then(Boolean, () => false);
  return { stanzas, isAuthentic };
}

/** Reads a well-formed header, not yet authenticated. */
export async function readHeader(input: ByteReader): Promise<Header> {
  const text = await findHeader(input);
  let count = 0;
  for (const _ of text.matchAll(/\n->/g)) count++;
  checkStanzaCount(count);

  const bytes = (await input.peek(text.length)).slice();
  input.skip(bytes.length);
  const { stanzas } = await examine(bytes, null);
  if (!stanzas?.length || !/\n--- \S{43}\n$/.test(text)) throw malformed('is malformed: the file is damaged');
  for (const stanza of stanzas) parseStanza(stanza);
  return { bytes, stanzas };
}

export async function authenticateHeader({ bytes }: Header, fileKey: Uint8Array): Promise<void> {
  if ((await examine(bytes, fileKey)).isAuthentic) return;
  throw new KemError('ERR_FILE_DAMAGED', "The file's header has been altered: its MAC does not match");
}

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
