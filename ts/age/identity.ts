// The text of an identity. No message here holds any of it, nor an error of the Bech32 library, which would.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { bech32, bech32m } from '@scure/base';
import { SEED_BYTES, VERSION } from '../api/hybrid/keys.ts';
import type { Kem } from '../api/types.ts';
import type { KeyFile } from '../keyfile/text.ts';
import { KemError } from '../support/errors.ts';
import { kemOfKey } from './kems.ts';
import { cutAtKeys, onlyKey, readEach, wrongFile } from './key-text.ts';

const PREFIX = 'AGE-PLUGIN-CODEKEM-';
const MAX_LINE = 200;
/** That of an HQC identity. */
const SHORTEST_LINE = 90;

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

/** Takes what follows the prefix. Lines may have been rewrapped, so only its checksum tells where an identity ends. */
function lineFrom(rest: string): string {
  const text = `${PREFIX}1${rest.slice(0, MAX_LINE).toUpperCase()}`;
  const run = /^[A-Z-]+1[02-9AC-HJ-NP-Z]*/.exec(text)?.[0] as string;
  for (let line = run; line.length > PREFIX.length; line = line.slice(0, -1)) {
    if (bech32.decodeUnsafe(line, MAX_LINE)?.words.fill(0)) return line;
  }
  if (run.length < Math.min(text.length, SHORTEST_LINE)) {
    throw invalid(`The identity is damaged: character ${run.length + 1} is not one that identities use`);
  }
  if (bech32m.decodeUnsafe(run, MAX_LINE)) throw invalid('The identity is in Bech32m, and must be in Bech32');
  throw invalid('The identity is damaged: its checksum fails, so a character is wrong, missing or extra');
}

function decode(line: string): IdentitySeed {
  const { words } = bech32.decode(line as `${string}1${string}`, MAX_LINE);
  const data = bech32.fromWordsUnsafe(words) || new Uint8Array(0);
  words.fill(0);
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

/** Each codekem identity in a file, checked, as its clean line. Other text and other identities are passed over. */
export function findIdentities(file: KeyFile): string[] {
  const { parts } = cutAtKeys('identity', file);
  if (parts.length === 0) throw wrongFile('identity', file);
  return readEach(parts, (rest) => {
    const line = lineFrom(rest);
    decode(line).seed.fill(0);
    return line;
  });
}

/** The one identity in a file. */
export const parseIdentity = (file: KeyFile): IdentitySeed =>
  decode(onlyKey('identity', findIdentities(file)));

export function kemOfIdentity(line: string): Kem {
  const { kem, seed } = parseIdentity(line);
  seed.fill(0);
  return kem;
}
