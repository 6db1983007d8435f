// Turns a KEM call's arguments into checked bytes.

import { toBytes, toCallback, toOptions } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { lookalike, NOUNS } from './lookalike.ts';
import type { Scheme } from './scheme.ts';
import type { RandomSource } from './types.ts';

/** What the check of a length needs to know of a KEM. */
export type Sized = Pick<Scheme, 'name' | 'lengths' | 'lookalikes'>;

export function sized(scheme: Sized, kind: keyof Scheme['lengths'], value: unknown): Uint8Array {
  const bytes = toBytes(value, `The ${NOUNS[kind]}`);
  const expected = scheme.lengths[kind];
  if (bytes.length === expected) return bytes;
  const message = `${scheme.name} needs a ${NOUNS[kind]} of ${expected} bytes, got ${bytes.length}`;
  throw new KemError('ERR_LENGTH', `${message}: ${lookalike(bytes, kind, scheme)}`);
}

/**
 * Reads 32 bytes at a time from the end. Every real secret key ends in random bytes, so the work is the same
 * for all. From the start it would not be: a BIKE key is sparse, and the time would tell its first position.
 */
function isZero(bytes: Uint8Array): boolean {
  let bits = 0;
  for (let read = 1; read <= bytes.length; read++) {
    bits |= bytes[bytes.length - read] as number;
    if (read % 32 === 0 && bits !== 0) return false;
  }
  return bits === 0;
}

const ALL_ZERO = 'is all zeros: it was wiped, or never filled in';

export function toSeed(scheme: Sized, value: unknown): Uint8Array | undefined {
  return value === undefined ? undefined : sized(scheme, 'seed', value);
}

export function toPublicKey(scheme: Scheme, value: unknown): Uint8Array {
  const bytes = sized(scheme, 'publicKey', value);
  if (isZero(bytes)) throw new KemError('ERR_PUBLIC_KEY', `The ${scheme.name} public key ${ALL_ZERO}`);
  scheme.checkPublicKey?.(bytes);
  return bytes;
}

/** Takes a key of the right length. For a good key, what it reads does not depend on the key. */
export function checkSecretKey(scheme: Scheme, bytes: Uint8Array): void {
  // A key that is its own seed may be any bytes at all.
  const isSeed = scheme.lengths.secretKey === scheme.lengths.seed;
  if (!isSeed && isZero(bytes))
    throw new KemError('ERR_SECRET_KEY', `The ${scheme.name} secret key ${ALL_ZERO}`);
  scheme.checkSecretKey?.(bytes);
}

export function toSecretKey(scheme: Scheme, value: unknown): Uint8Array {
  const bytes = sized(scheme, 'secretKey', value);
  checkSecretKey(scheme, bytes);
  return bytes;
}

export function toCipherText(scheme: Scheme, value: unknown): Uint8Array {
  const bytes = sized(scheme, 'cipherText', value);
  scheme.checkCipherText?.(bytes);
  return bytes;
}

/** The caller's random source from `{ random }`, with its results checked. */
export function toRandomSource(options: unknown, call: string): RandomSource | undefined {
  if (options === undefined) return undefined;
  const random = toCallback<(length: number) => unknown>(
    toOptions(options, ['random'], call).random,
    'random',
  );
  if (random === undefined) return undefined;
  return (length) => {
    const bytes = toBytes(random(length), 'The result of random', 'ERR_RANDOM');
    if (bytes.length === length) return bytes;
    throw new KemError('ERR_RANDOM', `random(${length}) must return ${length} bytes, got ${bytes.length}`);
  };
}
