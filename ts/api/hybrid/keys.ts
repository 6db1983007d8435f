// The two key pairs of a hybrid, which follow from one seed as docs/file-format.md says.

import { clean } from '@noble/hashes/utils.js';
import { drawSeed } from '../../runtime/random.ts';
import { X_WING_LENGTHS, xWing } from '../../runtime/x-wing.ts';
import type { Kem, KeygenOptions, NewBytes } from '../types.ts';
import { hashFields, LABEL } from './fields.ts';
import { newSha256, newShake256 } from './hashes.ts';

export const SEED_BYTES = 32;
export const VERSION = 1;

export const newSeed = (): NewBytes => drawSeed(new Uint8Array(SEED_BYTES));

export interface PublicKeys {
  kem: Kem;
  kemKey: Uint8Array;
  xWingKey: Uint8Array;
}

/** An expanded seed. Its secrets are zeroed when the function that it was given to returns. */
export interface KeyPairs extends PublicKeys {
  kemSecret: Uint8Array;
  xWingSeed: Uint8Array;
}

export function fingerprintOf({ kem, kemKey, xWingKey }: PublicKeys): Uint8Array {
  return hashFields(newSha256(), [Uint8Array.of(VERSION), kem.name, kemKey, xWingKey]);
}

function seedsOf(kem: Kem, seed: Uint8Array): [kemSeed: Uint8Array, xWingSeed: Uint8Array] {
  const derive = (component: string, length: number) =>
    hashFields(newShake256(length), [`${LABEL} seed`, kem.name, component, seed]);
  return [derive('kem', kem.lengths.seed), derive('x-wing', X_WING_LENGTHS.seed)];
}

type Use<Result> = (pairs: KeyPairs) => Result;

function lend<Result>(
  kem: Kem,
  pair: ReturnType<Kem['keygen']>,
  xWingSeed: Uint8Array,
  use: Use<Result>,
): Result {
  try {
    const xWingKey = xWing.shared().publicKey(xWingSeed);
    return use({ kem, kemKey: pair.publicKey, xWingKey, kemSecret: pair.secretKey, xWingSeed });
  } finally {
    pair.secretKey.fill(0);
  }
}

/** Takes a key generation. */
export function expand<Result>(kem: Kem, seed: Uint8Array, use: Use<Result>): Result {
  const [kemSeed, xWingSeed] = seedsOf(kem, seed);
  try {
    return lend(kem, kem.keygen(kemSeed), xWingSeed, use);
  } finally {
    clean(kemSeed, xWingSeed);
  }
}

/** The same, without blocking. `seed` is read before this returns. */
export async function expandAsync<Result>(
  kem: Kem,
  options: KeygenOptions & { seed: Uint8Array },
  use: Use<Result>,
): Promise<Result> {
  const [kemSeed, xWingSeed] = seedsOf(kem, options.seed);
  try {
    return lend(kem, await kem.keygenAsync({ ...options, seed: kemSeed }), xWingSeed, use);
  } finally {
    clean(kemSeed, xWingSeed);
  }
}
