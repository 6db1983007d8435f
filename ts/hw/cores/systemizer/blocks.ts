// Between a matrix packed by rows and the blocks of columns in which the hardware keeps it.
import type { NewBytes } from '../../../api/types.ts';

/** A matrix of `rows` × `columns` bits, in blocks of `s` columns. Each row of a block fills whole host words. */
export interface Shape {
  readonly rows: number;
  readonly columns: number;
  readonly s: number;
}

export const rowBytes = (columns: number): number => Math.ceil(columns / 8);

const wordBytes = (s: number): number => 4 * Math.ceil(s / 32);

export const blockBytes = ({ rows, columns, s }: Shape): number =>
  Math.ceil(columns / s) * rows * wordBytes(s);

/** Visits each row of each block in the order of the hardware's addresses. */
function eachWord(
  shape: Shape,
  visit: (bit: number, row: number, column: number, width: number) => void,
): void {
  const { rows, columns, s } = shape;
  for (let column = 0, bit = 0; column < columns; column += s) {
    for (let row = 0; row < rows; row++, bit += 8 * wordBytes(s)) {
      visit(bit, row, column, Math.min(s, columns - column));
    }
  }
}

/** The target's bits must be zero. */
function copyBits(target: Uint8Array, to: number, source: Uint8Array, from: number, count: number): void {
  for (let i = 0; i < count; i++, to++, from++) {
    const bit = ((source[from >> 3] as number) >> (from & 7)) & 1;
    target[to >> 3] = (target[to >> 3] as number) | (bit << (to & 7));
  }
}

/** Takes `shape.columns` columns of a matrix, from `first` on. */
export function toBlocks(matrix: Uint8Array, shape: Shape, first = 0): NewBytes {
  const blocks = new Uint8Array(blockBytes(shape));
  const rowBits = (8 * matrix.length) / shape.rows;
  eachWord(shape, (bit, row, column, width) =>
    copyBits(blocks, bit, matrix, row * rowBits + first + column, width),
  );
  return blocks;
}

export function fromBlocks(blocks: Uint8Array, shape: Shape): NewBytes {
  const matrix = new Uint8Array(shape.rows * rowBytes(shape.columns));
  const rowBits = 8 * rowBytes(shape.columns);
  eachWord(shape, (bit, row, column, width) => copyBits(matrix, row * rowBits + column, blocks, bit, width));
  return matrix;
}
