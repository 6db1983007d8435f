// The primer's toy: Niederreiter's scheme on a code of 20 bits and 16 checks. A column is a 16-bit number.

export const CHECKS = 16;
export const THRESHOLD = 3;

/** Multiplication in GF(4). */
const times = (a: number, b: number) => (a === 0 || b === 0 ? 0 : 1 + ((a + b - 2) % 3));

/**
 * The 20 lines of the plane over GF(4). Each has four of the 16 points, and two share at most one. So with two
 * errors, a wrong bit has at least three failed checks, and any other at most two.
 */
const LINES = [0, 1, 2, 3, 4].flatMap((slope) =>
  [0, 1, 2, 3].map((offset) =>
    [0, 1, 2, 3].reduce(
      (line, x) => line | (1 << (slope === 4 ? 4 * offset + x : 4 * x + (times(slope, x) ^ offset))),
      0,
    ),
  ),
);

/** S, as additions of one row to another. Each undoes itself, so in reverse order they are S⁻¹. */
const MIXING = [3, 7, 5, 11, 2].flatMap((stride) =>
  Array.from({ length: CHECKS }, (_, from) => ({ from, to: (from + stride) % CHECKS })),
);

export const bit = (column: number, row: number) => (column >> row) & 1;

const mix = (column: number, steps: typeof MIXING) =>
  steps.reduce((mixed, { from, to }) => mixed ^ (bit(mixed, from) << to), column);

export const SECRET_KEY = LINES.map((_, i) => LINES[(7 * i + 2) % LINES.length] as number);
export const PUBLIC_KEY = SECRET_KEY.map((column) => mix(column, MIXING));

export const encrypt = (errors: number[]) => errors.reduce((sum, i) => sum ^ (PUBLIC_KEY[i] as number), 0);

export function decrypt(cipherText: number) {
  const syndrome = mix(cipherText, MIXING.toReversed());
  const counters = SECRET_KEY.map((column) => (column & syndrome).toString(2).replaceAll('0', '').length);
  return { syndrome, counters, found: counters.flatMap((counter, i) => (counter >= THRESHOLD ? [i] : [])) };
}
