// GF(2^16) as the tower of wasm-src/common/fft/field.h, and its Cantor basis.

/** An element of a subfield is its own bits, repeated. So these are its coordinates there. */
export const lowBits = (a: number, bits: number): number => a & ((1 << bits) - 1);

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export const ONE = 0xffff;

/** For the field of each size, t^2 + t, where t generates it over the field of half as many bits. */
const norms = new Map<number, number>();

export function multiply(a: number, b: number, bits = 16): number {
  if (bits === 1) return a & b;
  const half = bits / 2;
  const [a0, a1, b0, b1] = [lowBits(a, half), a >> half, lowBits(b, half), b >> half];
  const cross = multiply(multiply(a0 ^ a1, b0 ^ b1, half), norms.get(bits) as number, half);
  return (multiply(a0, b0, half) ^ cross) | ((multiply(a1, b1, half) ^ cross) << half);
}

/** The subspace polynomial s_j: x^2 + x, j times over. */
export function subspace(j: number, x: number, bits = 16): number {
  return j === 0 ? x : subspace(j - 1, multiply(x, x, bits) ^ x, bits);
}

/** All sums of the vectors. Bit i of an index says whether vector i is in that sum. */
export function span(vectors: number[]): number[] {
  let sums = [0];
  for (const vector of vectors) sums = sums.concat(sums.map((sum) => sum ^ vector));
  return sums;
}

function cantorBasis(bits: number): number[] {
  if (bits === 1) return [1];
  const half = bits / 2;
  const smaller = cantorBasis(half);
  norms.set(bits, smaller.at(-1) as number);
  const basis = [...smaller.map((beta) => beta | (beta << half)), lowBits(ONE, half) << half];
  const images = span(range(bits).map((i) => subspace(1, 1 << i, bits)));
  while (basis.length < bits) basis.push(images.indexOf(basis.at(-1) as number));
  return basis;
}

const BASIS = cantorBasis(16);

/** beta(0) = 1, and s_1(beta(i)) = beta(i - 1). */
export const beta = (i: number): number => BASIS[i] as number;

/** A matrix over GF(2) is a list of rows, each with a bit for each column. */
export const fromColumns = (columns: number[], rows: number): number[] =>
  range(rows).map((i) => columns.reduce((row, column, j) => row | (((column >> i) & 1) << j), 0));

/** The matrix that multiplies by `factor` in a subfield. */
export function productMatrix(factor: number, bits: number): number[] {
  const columns = range(bits).map((j) => multiply(1 << j, lowBits(factor, bits), bits));
  return fromColumns(columns, bits);
}

/** By search, as the matrices are small. */
export function inverse(matrix: number[]): number[] {
  const sums = span(matrix);
  return matrix.map((_, i) => sums.indexOf(1 << i));
}
