// The text of an identity. No message here holds any of it, nor an error of the Bech32 library, which would.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { bech32, bech32m } from '@scure/base';
import type { Kem } from '../api/types.ts';
import { kindOf, squeeze } from '../keyfile/kinds.ts';
import { KemError } from '../support/errors.ts';
import { kemOfKey } from './kems.ts';

const PREFIX = 'AGE-PLUGIN-CODEKEM-';
const VERSION = 1;
const MAX_LINE = 200;
export const SEED_BYTES = 32;

/** All that an identity holds. Its owner wipes `seed`. */
export interface IdentitySeed {
  kem: Kem;
  seed: Uint8Array;
}

export function formatIdentity({ kem, seed }: IdentitySeed): string {
  const data = concatBytes(Uint8Array.of(VERSION), seed, utf8ToBytes(kem.name));
  const words = bech32.toWords(data);
  const line = bech32.encode(PREFIX, words, MAX_LINE).toUpperCase();
  data.fill(0);
  words.fill(0);
  return line;
}

function invalid(message: string): KemError {
  return new KemError('ERR_IDENTITY', message);
}

/** What follows the prefix. Text before it is passed over, since a wrapped comment loses its `#`. */
function findEncoded(text: string): string {
  const uncommented = squeeze(text.replace(/#.*/g, '')).toUpperCase();
  const [, encoded, another] = uncommented.split(`${PREFIX}1`, 3);
  if (another !== undefined) throw invalid('This holds more than one identity; give each by itself');
  if (encoded !== undefined) return encoded.replace(/["'`]{1,6}$/, '');
  const kind = kindOf(text);
  if (kind.id === 'identity')
    throw invalid('The identity is inside a # comment; put it on a line of its own');
  throw invalid(`Expected an identity (a secret key, ${PREFIX}1...), but this is ${kind.name}`);
}

function decode(encoded: string): Uint8Array {
  const line = `${PREFIX}1${encoded}`;
  const stray = encoded.search(/[^02-9AC-HJ-NP-Z]/);
  if (stray >= 0) {
    const position = line.length - encoded.length + stray + 1;
    throw invalid(`The identity is damaged: character ${position} is not one that identities use`);
  }
  const words = bech32.decodeUnsafe(line, MAX_LINE)?.words;
  const data = words && bech32.fromWordsUnsafe(words);
  words?.fill(0);
  if (data) return data;
  if (bech32m.decodeUnsafe(line, MAX_LINE))
    throw invalid('The identity is in Bech32m, and must be in Bech32');
  throw invalid('The identity is damaged: its checksum fails, so a character is wrong, missing or extra');
}

export function parseIdentity(text: string): IdentitySeed {
  const data = decode(findEncoded(text));
  try {
    if (data.length > 0 && data[0] !== VERSION) {
      throw invalid(`The identity has version ${data[0]}, and this release reads version ${VERSION}`);
    }
    if (data.length <= 1 + SEED_BYTES) throw invalid('The identity is too short to hold a key');
    const kem = kemOfKey(String.fromCharCode(...data.subarray(1 + SEED_BYTES)));
    return { kem, seed: data.slice(1, 1 + SEED_BYTES) };
  } finally {
    data.fill(0);
  }
}
