// The generator of the FFT's constants. tests/verify/mdpc/ring.test.ts checks the products that they give.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { beta, inverse, multiply, ONE, productMatrix, range, span, subspace } from '../tools/fft/field.ts';
import { TABLES_FILE, tables } from '../tools/fft/tables.ts';

const power = (a, n) => (n === 0 ? ONE : multiply(power(multiply(a, a), n >> 1), n & 1 ? a : ONE));
const times = (matrix, x) =>
  matrix.reduce((sum, row, i) => sum | ((range(16).filter((j) => ((row & x) >> j) & 1).length % 2) << i), 0);

test('the tables in the C are what the generator writes', () => {
  expect(readFileSync(TABLES_FILE, 'utf8')).toBe(tables());
});

test('the tower is a field: some element has order 65,535', () => {
  const generates = (a) =>
    power(a, 65_535) === ONE && [3, 5, 17, 257].every((p) => power(a, 65_535 / p) !== ONE);
  expect(range(16).map(beta).some(generates)).toBe(true);
});

test("the basis is Cantor's, and spans the field", () => {
  expect(range(16).map((i) => subspace(1, beta(i)))).toEqual([0, ...range(15).map(beta)]);
  expect(beta(0)).toBe(ONE);
  expect(new Set(span(range(16).map(beta))).size).toBe(65_536);
});

test('a matrix multiplies as the field does, and its inverse divides', () => {
  const matrix = productMatrix(beta(7), 8);
  const undo = inverse(matrix);
  for (const x of range(256)) {
    expect(times(matrix, x) * 0x101).toBe(multiply(beta(7), x * 0x101));
    expect(times(undo, times(matrix, x))).toBe(x);
  }
});
