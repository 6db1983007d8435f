// The two containers: SubjectPublicKeyInfo (RFC 5280) and PKCS#8's PrivateKeyInfo (RFC 5958).

import { earlierRevisions, HQC_SIZES, type HqcName } from '../api/hqc/sizes.ts';
import type { NewBytes } from '../api/types.ts';
import { KemError } from '../support/errors.ts';
import { type Algorithm, algorithms, OTHER_ALGORITHMS } from './algorithms.ts';
import {
  BIT_STRING,
  DerReader,
  element,
  INTEGER,
  join,
  OCTET_STRING,
  OID,
  type Pieces,
  readOid,
  SEQUENCE,
  writeOid,
} from './der.ts';
import { unreadable } from './refusal.ts';
import type { DecodedKey, KeyType } from './types.ts';

/** The optional last fields of a PrivateKeyInfo. */
const ATTRIBUTES = 0xa0;
const PUBLIC_KEY = 0x81;

export function writeKeyInfo({ oid, nested }: Algorithm, type: KeyType, key: Uint8Array): NewBytes {
  const algorithm = element(SEQUENCE, ...element(OID, writeOid(oid)));
  if (type === 'public') return join(element(SEQUENCE, ...algorithm, ...element(BIT_STRING, [0], key)));
  const secret = element(OCTET_STRING, ...(nested ? element(OCTET_STRING, key) : [key]));
  return join(element(SEQUENCE, ...element(INTEGER, [0]), ...algorithm, ...secret));
}

function takeVersion(fields: DerReader, latest: number): void {
  const version = fields.take(INTEGER, 'the version');
  if (version.length !== 1 || (version[0] as number) > latest) throw unreadable('its version is unknown');
}

function readAlgorithm(identifier: Uint8Array): Algorithm {
  const fields = new DerReader(identifier);
  const oid = readOid(fields.take(OID, "the algorithm's identifier"));
  const algorithm = algorithms().find((row) => row.oid === oid);
  if (algorithm === undefined) {
    const what = OTHER_ALGORITHMS[oid] ?? 'an algorithm that codekem does not know';
    throw new KemError('ERR_UNSUPPORTED_KEM', `This key is for ${what} (object identifier ${oid})`);
  }
  fields.end("the algorithm's identifier, which takes no parameters");
  return algorithm;
}

/**
 * Bouncy Castle's old form cuts the key into five strings, though not where its fields end. The public key
 * that may follow is wrong in the files that it wrote, and is not read.
 */
function fiveStrings(content: Uint8Array): Pieces {
  const fields = new DerReader(new DerReader(content).takeLast(SEQUENCE, 'the secret key'));
  takeVersion(fields, 0);
  const pieces = Array.from({ length: 5 }, () => fields.take(OCTET_STRING, 'a field of the secret key'));
  fields.takeIf(SEQUENCE, 'the public key');
  fields.end('the fields of the secret key');
  return pieces;
}

/** An OCTET STRING's header is at most this long; the five strings' headers are longer. */
const HEADER_BYTES = 5;

/** The length tells the three dialects apart. The first byte cannot, since a raw key starts with any. */
function unwrapSecret(content: Uint8Array, length: number): Pieces {
  if (content.length <= length) return [content];
  if (content.length > length + HEADER_BYTES) return fiveStrings(content);
  return [new DerReader(content).takeLast(OCTET_STRING, 'the inner OCTET STRING')];
}

/** `bytes` is a key, perhaps in an OCTET STRING, whose header would have four bytes. */
function refuseOtherRevision({ name }: Algorithm, bytes: Uint8Array): void {
  for (const [length, kind, what] of name in HQC_SIZES ? earlierRevisions(name as HqcName) : []) {
    const fits = kind !== 'cipherText' && [length, length + 4].includes(bytes.length);
    if (fits) throw new KemError('ERR_UNSUPPORTED_KEM', `This is ${what}`);
  }
}

function checked({ name, lengths }: Algorithm, type: KeyType, pieces: Pieces): DecodedKey {
  const key = join(pieces);
  const expected = lengths[`${type}Key`];
  if (key.length === expected) return { name, type, key };
  key.fill(0);
  throw unreadable(`it names ${name}, whose ${type} key has ${expected} bytes, but it holds ${key.length}`);
}

/**
 * Also gives the public key that version 2 of PKCS#8 may hold. The whole frame is checked before the algorithm, so
 * that a message names no other bytes as an identifier.
 */
export function readKeyInfo(der: Uint8Array): DecodedKey & { publicKey?: Uint8Array } {
  const fields = new DerReader(new DerReader(der).takeLast(SEQUENCE, 'the outer SEQUENCE'));
  const isSecret = fields.nextTag === INTEGER;
  if (isSecret) takeVersion(fields, 1);
  const identifier = fields.take(SEQUENCE, 'the algorithm');

  if (!isSecret) {
    const bits = fields.takeLast(BIT_STRING, 'the public key');
    const algorithm = readAlgorithm(identifier);
    if (bits[0] !== 0) throw unreadable('the public key is not a whole number of bytes');
    refuseOtherRevision(algorithm, bits.subarray(1));
    return checked(algorithm, 'public', [bits.subarray(1)]);
  }
  const content = fields.take(OCTET_STRING, 'the secret key');
  fields.takeIf(ATTRIBUTES, 'the list of attributes');
  const publicKey = fields.takeIf(PUBLIC_KEY, 'the public key')?.subarray(1);
  fields.end('the secret key');
  const algorithm = readAlgorithm(identifier);
  refuseOtherRevision(algorithm, content);
  return { ...checked(algorithm, 'secret', unwrapSecret(content, algorithm.lengths.secretKey)), publicKey };
}
