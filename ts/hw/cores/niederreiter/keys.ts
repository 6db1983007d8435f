// Keys as the paper's design stores them.

import { classicSecretKey } from '../../../api/classic/sizes.ts';
import { dimension, type Size } from '../../../api/goppa/sizes.ts';
import { fieldsOf } from '../../../api/layout.ts';
import { layOutCode } from '../goppa-layout.ts';

/** A matrix of mt rows, column after column, each in whole 32-bit words. */
function byColumns(
  { m, t }: Size,
  columns: number,
  bitAt: (row: number, column: number) => number,
): Uint8Array {
  const rows = m * t;
  const stride = 4 * Math.ceil(rows / 32);
  const bytes = new Uint8Array(columns * stride);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      (bytes[column * stride + (row >> 3)] as number) |= (bitAt(row, column) & 1) << (row & 7);
    }
  }
  return bytes;
}

const asWords = (values: Uint16Array): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

/** H = (I | T), from the rows of T. */
export function publicColumns(size: Size, publicKey: Uint8Array): Uint8Array {
  const rows = size.m * size.t;
  const rowBytes = Math.ceil(dimension(size) / 8);
  return byColumns(size, size.n, (row, column) => {
    if (column < rows) return Number(row === column);
    return (publicKey[row * rowBytes + ((column - rows) >> 3)] as number) >> ((column - rows) & 7);
  });
}

export function secretTables(size: Size, secretKey: Uint8Array) {
  const { m, n, t } = size;
  const fields = fieldsOf(secretKey, classicSecretKey(size));
  const { goppa, rootZ, support, columns } = layOutCode(n, fields.goppa, fields.support);

  const positions = new Uint16Array(2 ** m).fill(n);
  for (const [position, element] of support.entries()) positions[element] = position;
  const bitAt = (row: number, column: number) =>
    (columns[column * t + Math.floor(row / m)] as number) >> (row % m);
  return {
    unscrambler: byColumns(size, m * t, bitAt),
    goppa: asWords(goppa),
    rootZ: asWords(rootZ),
    positions: asWords(positions),
  };
}
