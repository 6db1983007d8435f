// PEM. A key's characters meet no regular expression, only arithmetic and comparisons that come out the same for
// all of base64.
import { base64Lines, readBase64 } from './base64.ts';
import { clean } from './pasted.ts';
import { unreadable } from './refusal.ts';
import type { KeyType } from './types.ts';

const LABELS = { public: 'PUBLIC KEY', secret: 'PRIVATE KEY' } as const;
const DASH = 0x2d;

export function writePem(type: KeyType, der: Uint8Array): string {
  const body = base64Lines(der);
  const text = new TextDecoder().decode(body);
  body.fill(0);
  return `-----BEGIN ${LABELS[type]}-----\n${text}-----END ${LABELS[type]}-----\n`;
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

type Block = { type: KeyType; base64: Uint8Array };

function findBlock(text: Uint8Array): Block | undefined {
  let block: Block | undefined;
  let hasEnd = false;
  const pieces = piecesOf(text);
  for (const piece of pieces) {
    const marker = markerOf(piece);
    const type = typeBegun(marker);
    hasEnd ||= /^END(PUBLIC|PRIVATE)KEY$/.test(marker);
    if (type === undefined) continue;
    if (block) throw unreadable('the text holds more than one key; give one at a time');
    const base64 = pieces.next().value;
    const end = marker.replace('BEGIN', 'END');
    if (markerOf(base64) === end) throw unreadable('there is nothing between its BEGIN and END lines');
    if (base64 === undefined || markerOf(pieces.next().value) !== end) {
      throw unreadable('no matching END line follows its base64, so it is cut short or damaged');
    }
    block = { type, base64 };
  }
  if (block === undefined && hasEnd) throw unreadable('its BEGIN line is missing or damaged');
  return block;
}

/** How the base64 of a key starts: a SEQUENCE with a long length, or the short one of an HQC secret key. */
const KEY_START = /^(MI|MDYC)/;

/**
 * The DER of the one key in `text`, which the caller wipes, and its type if a label gives one. Base64 with no
 * BEGIN and END lines is read too. Gives nothing for other text.
 */
export function readPem(text: string): { type?: KeyType; der: Uint8Array } | undefined {
  const cleaned = clean(text).ascii;
  try {
    const block = findBlock(cleaned);
    if (block === undefined) {
      const der = KEY_START.test(markerOf(cleaned.subarray(0, 4))) ? readBase64(cleaned) : undefined;
      return der && { der };
    }
    const der = readBase64(block.base64);
    if (der === undefined) throw unreadable('a character between its BEGIN and END lines is not base64');
    return { type: block.type, der };
  } finally {
    cleaned.fill(0);
  }
}
