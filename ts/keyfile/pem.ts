// PEM as it is written, and as it arrives. A key's characters meet no regular expression, only arithmetic and
// comparisons that come out the same for all of base64.
import { bitsOf, readBase64, writeBase64 } from './base64.ts';
import { unreadable } from './refusal.ts';
import type { KeyType } from './types.ts';

const LABELS = { public: 'PUBLIC KEY', secret: 'PRIVATE KEY' } as const;
const LINE_BYTES = 48;
const LINE_CHARACTERS = 64;

export function writePem(type: KeyType, der: Uint8Array): string {
  const lines = Math.ceil(der.length / LINE_BYTES);
  const body = new Uint8Array(4 * Math.ceil(der.length / 3) + lines).fill(0x0a);
  for (let line = 0; line < lines; line++) {
    const bytes = der.subarray(line * LINE_BYTES, (line + 1) * LINE_BYTES);
    writeBase64(body.subarray(line * (LINE_CHARACTERS + 1)), bytes);
  }
  const text = new TextDecoder().decode(body);
  body.fill(0);
  return `-----BEGIN ${LABELS[type]}-----\n${text}-----END ${LABELS[type]}-----\n`;
}

const DASH = 0x2d;
/** White space, invisible characters, the marks of a quoted mail, and the quotes around a string. */
const FILLER = /[\s\u00ad\u200b-\u200f\u2060>"'`]/;
/** What word processors make of a row of hyphens. */
const DASHES = /[\u2010-\u2015\u2212]/;

/** The text as ASCII, without all that wrapping, indenting and pasting add. */
function squeeze(text: string): Uint8Array {
  const kept = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const other = bitsOf(code) < 0 ? text.charAt(i) : undefined;
    if (other === undefined) kept[length++] = code;
    // JSON and environment files spell a line end as \n.
    else if (other === '\\') i += /[nrt]/.test(text.charAt(i + 1)) ? 1 : 0;
    else if (DASHES.test(other)) kept[length++] = DASH;
    else if (!FILLER.test(other)) kept[length++] = Math.min(code, 0x7f);
  }
  return kept.subarray(0, length);
}

/** What lies between the dashes. A block is three such pieces: its BEGIN line, its base64, its END line. */
function* piecesOf(text: Uint8Array): Generator<Uint8Array, undefined> {
  for (let start = 0, end = 0; end <= text.length; end++) {
    if (end < text.length && text[end] !== DASH) continue;
    if (end > start) yield text.subarray(start, end);
    start = end + 1;
  }
}

/** Any key is longer than this, and any marker shorter. */
const MARKER_LIMIT = 40;

function markerOf(piece: Uint8Array | undefined): string {
  return piece === undefined || piece.length > MARKER_LIMIT ? '' : String.fromCharCode(...piece);
}

function typeBegun(marker: string): KeyType | undefined {
  if (marker === 'BEGINPUBLICKEY') return 'public';
  return marker === 'BEGINPRIVATEKEY' ? 'secret' : undefined;
}

function otherBlock(marker: string): string | undefined {
  if (marker === 'BEGINENCRYPTEDPRIVATEKEY') return 'it is protected by a password; decrypt it first';
  if (marker === 'BEGINCERTIFICATE') return 'it is a certificate; take its public key out first';
  if (marker === 'BEGINCODEKEMRECIPIENT') return 'it is a recipient for files; give it to codekem/age';
  if (marker.startsWith('BEGIN')) return 'its PEM label is neither PUBLIC KEY nor PRIVATE KEY';
  if (/^END(PUBLIC|PRIVATE)KEY$/.test(marker)) return 'its BEGIN line is missing or damaged';
  return undefined;
}

type Block = { type: KeyType; base64: Uint8Array };

function findBlock(text: Uint8Array): Block | undefined {
  let block: Block | undefined;
  let complaint: string | undefined;
  const pieces = piecesOf(text);
  for (const piece of pieces) {
    const marker = markerOf(piece);
    const type = typeBegun(marker);
    if (type === undefined) {
      complaint ??= otherBlock(marker);
      continue;
    }
    if (block) throw unreadable('the text holds more than one key; give one at a time');
    const base64 = pieces.next().value;
    const end = marker.replace('BEGIN', 'END');
    if (markerOf(base64) === end) throw unreadable('there is nothing between its BEGIN and END lines');
    if (base64 === undefined || markerOf(pieces.next().value) !== end) {
      throw unreadable('no matching END line follows its base64, so it is cut short or damaged');
    }
    block = { type, base64 };
  }
  if (block === undefined && complaint !== undefined) throw unreadable(complaint);
  return block;
}

/** How the base64 of a key starts: a SEQUENCE with a long length, or the short one of an HQC secret key. */
const KEY_START = /^(MI|MDYC)/;

/**
 * The DER of the one key in `text`, which the caller wipes, and its type if a label gives one. Base64 with no
 * BEGIN and END lines is read too. Gives nothing for other text.
 */
export function readPem(text: string): { type?: KeyType; der: Uint8Array } | undefined {
  const squeezed = squeeze(text);
  try {
    const block = findBlock(squeezed);
    if (block === undefined) {
      const der = KEY_START.test(markerOf(squeezed.subarray(0, 4))) ? readBase64(squeezed) : undefined;
      return der && { der };
    }
    const der = readBase64(block.base64);
    if (der === undefined) throw unreadable('a character between its BEGIN and END lines is not base64');
    return { type: block.type, der };
  } finally {
    squeezed.fill(0);
  }
}
