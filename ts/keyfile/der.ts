// As much DER as a key file needs.
import type { NewBytes } from '../api/types.ts';
import { unreadable } from './refusal.ts';

export const INTEGER = 0x02;
export const BIT_STRING = 0x03;
export const OCTET_STRING = 0x04;
export const OID = 0x06;
export const SEQUENCE = 0x30;

/** Bytes in pieces, so that a key is copied once, however deep it lies. */
export type Pieces = ArrayLike<number>[];

const lengthOf = (pieces: Pieces): number => pieces.reduce((sum, piece) => sum + piece.length, 0);

export function join(pieces: Pieces): NewBytes {
  const bytes = new Uint8Array(lengthOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

function digitsOf(value: number, base: number): number[] {
  return value < base ? [value] : [...digitsOf(Math.floor(value / base), base), value % base];
}

function writeLength(length: number): number[] {
  const digits = digitsOf(length, 256);
  return length < 0x80 ? digits : [0x80 + digits.length, ...digits];
}

export function element(tag: number, ...content: Pieces): Pieces {
  return [[tag, ...writeLength(lengthOf(content))], ...content];
}

export function writeOid(oid: string): number[] {
  const [first = 0, second = 0, ...rest] = oid.split('.').map(Number);
  return [40 * first + second, ...rest].flatMap((arc) =>
    digitsOf(arc, 128).map((digit, i, { length }) => (i < length - 1 ? 0x80 + digit : digit)),
  );
}

const MAX_OID_BYTES = 32;

export function readOid(bytes: Uint8Array): string {
  const arcs: number[] = [];
  let arc = 0;
  for (const byte of bytes.subarray(0, MAX_OID_BYTES)) {
    arc = 128 * arc + (byte & 0x7f);
    if (byte >= 0x80) continue;
    arcs.push(arc);
    arc = 0;
  }
  const [head = 0, ...rest] = arcs;
  const first = Math.min(Math.floor(head / 40), 2);
  const oid = [first, head - 40 * first, ...rest].join('.');
  if (arcs.every(Number.isSafeInteger) && writeOid(oid).length === bytes.length) return oid;
  throw unreadable("its algorithm's identifier is malformed");
}

/** Whether `bytes` start as a SEQUENCE does, and as no text does. */
export function isDer(bytes: Uint8Array): boolean {
  const [tag, length = 0] = bytes;
  return tag === SEQUENCE && (length < 0x80 ? length + 2 === bytes.length : length <= 0x84);
}

/** Takes elements off the front of some bytes. It never descends by itself, so no input sets the depth. */
export class DerReader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get nextTag(): number | undefined {
    return this.#rest[0];
  }

  /** The content of the next element. `what` names it in errors. */
  take(tag: number, what: string): Uint8Array {
    const bytes = this.#rest;
    if (this.nextTag !== tag) throw unreadable(`${what} is missing, so this is not SPKI or PKCS#8`);
    const form = bytes[1] ?? 0;
    const start = 2 + Math.max(form - 0x80, 0);
    const digits = bytes.subarray(form < 0x80 ? 1 : 2, start);
    const length = digits.reduce((sum, digit) => 256 * sum + digit, 0);
    if (start + length > bytes.length)
      throw unreadable(`${what} is cut short; is a part of the file missing?`);
    if (form === 0x80 || writeLength(length).length !== start - 1) {
      throw unreadable(`the length of ${what} is not in DER's form`);
    }
    this.#rest = bytes.subarray(start + length);
    return bytes.subarray(start, start + length);
  }

  /** The content of the next element, which must be the last. */
  takeLast(tag: number, what: string): Uint8Array {
    const content = this.take(tag, what);
    this.end(what);
    return content;
  }

  takeIf(tag: number, what: string): Uint8Array | undefined {
    return this.nextTag === tag ? this.take(tag, what) : undefined;
  }

  end(last: string): void {
    if (this.nextTag !== undefined) throw unreadable(`stray bytes follow ${last}`);
  }
}
