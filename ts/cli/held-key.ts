// Whether a file holds a key, for the guard that never overwrites one.
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ByteReader } from '../age/reader.ts';
import { readBase64 } from '../keyfile/base64.ts';
import { decodeKey, MAX_FILE_BYTES } from '../keyfile/decode.ts';
import { kindOf, squeeze } from '../keyfile/kinds.ts';
import { decodeText } from '../keyfile/text.ts';

/** How far into a file a key is looked for. */
const START_BYTES = 4096;
const KEY_KINDS = ['identity', 'recipient', 'other key'];

/** How DER keys of any algorithm begin, in hex, so that a damaged key or a foreign one counts too. */
const SEQUENCE = '30(?:[0-7].|81..|82.{4}|83.{6})';
const FIRST_FIELDS = [
  `${SEQUENCE}06`, // SPKI, or encrypted PKCS#8
  `02010[013]${SEQUENCE}06`, // PKCS#8 or PKCS#12
  '020100028', // PKCS#1
  '02010104', // SEC 1
];
const DER_KEY = new RegExp(`^${SEQUENCE}(?:${FIRST_FIELDS.join('|')})`);
export const FRAME_BYTES = 18;

export const isDerKey = (bytes: Uint8Array) => DER_KEY.test(bytesToHex(bytes.subarray(0, FRAME_BYTES)));

/** In squeezed text: a BEGIN line behind quotation marks or with other dashes, and base64 with no such line. */
const LOOSE_PEM = /^\W*BEGIN[A-Z\d]{0,20}(PUBLIC|PRIVATE)KEY(BLOCK)?\W/;
const BARE_BASE64 = /^\W*(M[A-Za-z\d+/]{23})/;

function isPemKey(text: string): boolean {
  const der = readBase64(utf8ToBytes(BARE_BASE64.exec(text)?.[1] ?? ''));
  return LOOSE_PEM.test(text) || (!!der && isDerKey(der));
}

function isOwnKey(file: Uint8Array): boolean {
  try {
    decodeKey(file).key.fill(0);
    return true;
  } catch {
    return false;
  }
}

/** What key a file holds, as words to follow "holds". A raw key looks like any bytes, and is not found. */
export async function heldKey(file: ByteReader): Promise<string | undefined> {
  const start = await file.peek(START_BYTES);
  if (isDerKey(start)) return 'a DER key';
  const kind = kindOf(start);
  if (KEY_KINDS.includes(kind.id)) return kind.name;
  const text = squeeze(decodeText(start));
  if (isPemKey(text)) return 'a PEM key';
  // Behind other text, only a key that this package reads counts: settings that quote a key may be replaced.
  return text.includes('BEGIN') && isOwnKey(await file.peek(MAX_FILE_BYTES)) ? 'a PEM key' : undefined;
}
