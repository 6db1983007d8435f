// The guard that never overwrites a key.
import { type BigIntStats, closeSync, openSync, readSync } from 'node:fs';
import { kindsOf } from '../keyfile/kinds.ts';
import { MAX_KEY_FILE_BYTES } from '../keyfile/text.ts';
import { codeOf, Failure, quote } from './failure.ts';

/** Of a file that is too large to work as a key. */
const START_BYTES = 65_536;

/** Refuses a file that holds a key. A raw key looks like any bytes, and one that we may not read is not seen. */
export function refuseKey(path: string, stats: BigIntStats | undefined): void {
  if (!stats?.isFile()) return;
  const bytes = new Uint8Array(stats.size > MAX_KEY_FILE_BYTES ? START_BYTES : Number(stats.size));
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const key = kindsOf(bytes.subarray(0, readSync(descriptor, bytes, { position: 0 }))).find(
      ({ isKey }) => isKey,
    );
    if (key) throw new Failure(`${quote(path)} holds ${key.name}, and keys are never overwritten`);
  } catch (error) {
    if (codeOf(error) !== 'EACCES') throw error;
  } finally {
    bytes.fill(0);
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
