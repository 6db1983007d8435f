// Gauss-Jordan elimination, in variable time. The C library's cannot stand in: it seeks each pivot in 256 rows
// only, which is enough for the random matrices of key generation but not for every matrix.
import type { NewBytes } from '../../../api/types.ts';
import { rowBytes } from './blocks.ts';

/** T of the form (I | T), packed by rows, or null if there is none. */
export function systematicForm(matrix: Uint8Array, rows: number, columns: number): NewBytes | null {
  const length = rowBytes(columns);
  const lines = Array.from({ length: rows }, (_, row) =>
    matrix
      .subarray(row * length, (row + 1) * length)
      .reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );
  // Each pass drops the column that it has eliminated, so the next is always in bit 0.
  for (let column = 0; column < rows; column++) {
    const found = lines.findIndex((line, row) => row >= column && (line & 1n) === 1n);
    if (found < 0) return null;
    const pivot = lines[found] as bigint;
    lines[found] = lines[column] as bigint;
    for (const [row, line] of lines.entries()) lines[row] = (line & 1n ? line ^ pivot : line) >> 1n;
    lines[column] = pivot >> 1n;
  }
  const width = rowBytes(columns - rows);
  const right = new Uint8Array(rows * width);
  for (let [row, line] of lines.entries()) {
    for (let i = 0; i < width; i++, line >>= 8n) right[row * width + i] = Number(line & 0xffn);
  }
  return right;
}
