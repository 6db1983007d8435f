// What a microcontroller reads a Goppa secret key from. docs/firmware.md has the format.
import { createHash } from 'node:crypto';
import { concatBytes } from '@noble/hashes/utils.js';
import { goppaMcEliece2048 as mcEliece } from '../../api/goppa/index.ts';
import { dimension, GOPPA_SIZES } from '../../api/goppa/sizes.ts';
import type { Kem } from '../../api/types.ts';

const ROWS = dimension(GOPPA_SIZES[2048]);
/** The public key's first columns. For all but one key in 2^41, they have full rank. */
const COLUMNS = 1792;

/**
 * The matrix that turns a codeword's first bits into its message. Gauss-Jordan elimination on the public key,
 * beside the identity, finds for each pivot the message whose codeword has that pivot and no other.
 */
function rightInverse(publicKey: Uint8Array): Uint8Array {
  const [rowBytes, leftBytes, rightBytes] = [
    mcEliece.lengths.cipherText,
    COLUMNS / 8,
    mcEliece.textbook.lengths.message,
  ];
  const words = Math.ceil((leftBytes + rightBytes) / 4);
  const rows = Array.from({ length: ROWS }, (_, i) => {
    const row = new Uint8Array(4 * words);
    row.set(publicKey.subarray(i * rowBytes, i * rowBytes + leftBytes));
    row[leftBytes + (i >> 3)] = 1 << (i & 7);
    return new Int32Array(row.buffer);
  });

  const pivots = new Map<Int32Array, number>();
  for (let column = 0; column < COLUMNS; column++) {
    const ones = rows.filter((row) => ((row[column >> 5] as number) >> (column % 32)) & 1);
    const pivot = ones.find((row) => !pivots.has(row));
    if (pivot === undefined) continue;
    pivots.set(pivot, column);
    for (const row of ones.filter((other) => other !== pivot)) {
      for (let i = column >> 5; i < words; i++) (row[i] as number) ^= pivot[i] as number;
    }
  }
  if (pivots.size < ROWS) throw new Error('the firmware cannot use this rare key; make another');

  const inverse = new Uint8Array(COLUMNS * rightBytes);
  for (const [row, column] of pivots) {
    inverse.set(new Uint8Array(row.buffer, leftBytes, rightBytes), column * rightBytes);
  }
  return inverse;
}

/** A secret key, once it is checked. McEliece's is followed by a matrix, which anyone could make from its public key. */
export function imageOf(kem: Kem, secretKey: Uint8Array): Uint8Array {
  const publicKey = kem.getPublicKey(secretKey);
  if (kem !== mcEliece) return secretKey.slice();
  const digest = createHash('sha256').update(publicKey).digest();
  return concatBytes(secretKey, digest, rightInverse(publicKey), digest);
}
