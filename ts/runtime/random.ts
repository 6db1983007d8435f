import { KemError } from '../support/errors.ts';

/** `getRandomValues` costs microseconds a call whatever the length, so it is asked in bulk. */
const POOL_BYTES = 16_384;
let pool: Uint8Array<ArrayBuffer> | undefined;
let used = POOL_BYTES;

/** Fills `target` straight from the system. A key's seed comes from here, so that no future key lies in the pool. */
export function drawSeed(target: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  try {
    return crypto.getRandomValues(target);
  } catch (cause) {
    throw new KemError('ERR_RANDOM', `crypto.getRandomValues is missing or failed (${cause})`, { cause });
  }
}

/** Fills `target`, of at most POOL_BYTES, with system randomness, and keeps no copy of those bytes. */
export function fillRandom(target: Uint8Array): void {
  pool ??= new Uint8Array(POOL_BYTES);
  if (used + target.length > POOL_BYTES) {
    drawSeed(pool);
    used = 0;
  }
  const bytes = pool.subarray(used, used + target.length);
  used += target.length;
  target.set(bytes);
  bytes.fill(0);
}

/** A fair source is rejected this often in a row with probability below 2^-120. */
export const MAX_DRAWS = 256;

export function notRandom(): KemError {
  return new KemError(
    'ERR_RANDOM',
    `The random source is not random: ${MAX_DRAWS} draws in a row were unusable`,
  );
}
