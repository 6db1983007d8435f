// The constants of the additive FFT. wasm-src/common/fft/transform.c explains the terms.
import { beta, inverse, lowBits, multiply, ONE, productMatrix, range, span, subspace } from './field.ts';

export const TABLES_FILE = 'wasm-src/common/fft/tables.h';

/** The cosets of the transform that has each number of blocks. */
export const SHAPES: Record<number, number[]> = { 8: [14], 16: [15], 18: [15, 12] };

const LANE_LEVELS = 7;
const GROUP_LEVEL = 12;
const ANY_CROSS = 255;

/** The levels of a coset that are above `level`, from the top. */
function levelsAbove(coset: number, level: number): { lifts: number[]; splits: number[] } {
  const levels = range(coset - level - 1).map((i) => coset - 1 - i);
  const isLift = (above: number) => Number.isInteger(Math.log2(coset - above));
  return { lifts: levels.filter(isLift), splits: levels.filter((above) => !isLift(above)) };
}

/** What the levels above some level make of a coset: one polynomial for each choice at their splits. */
interface Branch {
  coset: number;
  /** A point at which the polynomial is yet to be evaluated. */
  point: number;
  /** The first vector of each plane of its coefficients. */
  planes: number[];
}

function branches(cosets: number[], level: number): Branch[] {
  const vectors = (at: number) => 2 ** (at - LANE_LEVELS);
  return cosets.flatMap((coset, index) => {
    const start = cosets.slice(0, index).reduce((sum, earlier) => sum + vectors(earlier), 0);
    const { lifts, splits } = levelsAbove(coset, level);
    splits.reverse();
    const points = span(splits.map(beta));
    return span(splits.map(vectors)).map((first, i) => ({
      coset,
      point: beta(coset) ^ (points[i] as number),
      planes: span(lifts.map(vectors)).map((offset) => start + first + offset),
    }));
  });
}

/** Row g gives group g from the coefficients of a polynomial in s_12. */
function evaluation(cosets: number[]): number[] {
  const all = branches(cosets, GROUP_LEVEL - 1);
  const rows = all.flatMap(({ planes }) => planes.map(() => 0));
  for (const { point, planes } of all) {
    for (let j = 0, power = ONE; j < rows.length; j++) {
      for (const [i, first] of planes.entries()) {
        const group = first >> (GROUP_LEVEL - LANE_LEVELS);
        rows[group] = (rows[group] as number) | (((power >> i) & 1) << j);
      }
      power = multiply(power, subspace(GROUP_LEVEL, point));
    }
  }
  return rows;
}

type Initializer = number | Initializer[];

function vectorTwiddles(cosets: number[]): Initializer[] {
  const levels = range(GROUP_LEVEL - LANE_LEVELS).map((i) => LANE_LEVELS + i);
  return levels.flatMap((level) =>
    branches(cosets, level).flatMap(({ point, planes }) => {
      const rows = productMatrix(subspace(level, point), planes.length);
      return rows.some(Boolean) ? [[level, planes.length, planes, rows]] : [];
    }),
  );
}

/** The twiddle in one lane of a pair of blocks, and the factor of its cross term. */
function laneTwiddle(pair: Branch[], level: number, lane: number): { w: number; cross: number } {
  const { coset, point } = pair[lane >> 6] as Branch;
  const lastLift = coset - 8;
  // Each exchange leaves the choice of the level above it in a bit of the lane. The last lift makes no choice,
  // and hands on that of level 7.
  const x = range(LANE_LEVELS)
    .filter((above) => above > level && (lane >> (above - 1)) & 1)
    .reduce((sum, above) => sum ^ beta(above === lastLift ? 7 : above), point);
  const w = subspace(level, x);
  if (level < lastLift) return { w, cross: multiply(lowBits(w ^ (w >> 8), 8), lowBits(beta(7), 8), 8) };
  return { w: lowBits(w, 8) | (lowBits(subspace(level, x ^ beta(7)), 8) << 8), cross: 0 };
}

/** A cross term that is the same in all lanes gets a matrix. */
function laneConstants(blocks: Branch[]): string[] {
  const levels = range(LANE_LEVELS).map((level) =>
    range(blocks.length / 2).map((index) => {
      const pair = blocks.slice(2 * index);
      const first = laneTwiddle(pair, level, 0);
      const others = range(LANE_LEVELS).map((bit) => laneTwiddle(pair, level, 1 << bit));
      const cross = others.every((other) => other.cross === first.cross) ? first.cross : undefined;
      return { affine: [first.w, others.map(({ w }) => w ^ first.w)], cross };
    }),
  );
  const known = [...new Set(levels.flat().flatMap(({ cross }) => cross ?? []))];
  const twiddles = levels.flat().map(({ affine }) => affine);
  const crosses = levels.map((pairs) =>
    pairs.map(({ cross }) => (cross === undefined ? ANY_CROSS : known.indexOf(cross))),
  );
  const matrices = known.map((cross) => productMatrix(cross, 8));
  return [
    constant('lane_twiddle LANE_TWIDDLES[]', twiddles),
    constant('uint8_t LANE_CROSSES[][FFT_BLOCKS / 2]', crosses),
    constant('uint16_t CROSS_MATRICES[][8]', matrices),
  ];
}

const braces = (value: Initializer): string =>
  typeof value === 'number' ? `${value}` : `{${value.map(braces).join(', ')}}`;

function constant(declaration: string, values: Initializer[]): string {
  const lines = values.map((value) => `    ${braces(value)},\n`);
  const isFlat = values.every((value) => typeof value === 'number');
  return `static const ${declaration} = ${isFlat ? braces(values) : `{\n${lines.join('')}}`};`;
}

function shape(cosets: number[]): string[] {
  const blocks = branches(cosets, LANE_LEVELS);
  const narrow = blocks.filter(({ coset }) => coset < 15);
  return [
    `enum { NARROW_BLOCKS = ${narrow.length}, LAST_LIFT = ${(cosets.at(-1) as number) - 8} };`,
    constant('uint16_t EVALUATION[]', evaluation(cosets)),
    constant('uint16_t INTERPOLATION[]', inverse(evaluation(cosets))),
    constant('vector_twiddle VECTOR_TWIDDLES[]', vectorTwiddles(cosets)),
    constant(
      'uint16_t BLOCK_PLANES[][8]',
      blocks.map(({ planes }) => planes),
    ),
    ...laneConstants(blocks),
  ];
}

export function tables(): string {
  return [
    '/* Written by `npx tsx tools/fft/main.ts`. Do not edit. */',
    '/* clang-format off */',
    '#pragma once',
    '',
    '#include "common/fft/table_types.h"',
    '',
    constant('uint16_t TIMES_BETA_3[]', productMatrix(beta(3), 4)),
    constant('uint16_t TIMES_BETA_7[]', productMatrix(beta(7), 8)),
    ...Object.entries(SHAPES).flatMap(([blocks, cosets]) => [
      '',
      `#if FFT_BLOCKS == ${blocks}`,
      ...shape(cosets),
      '#endif',
    ]),
    '',
  ].join('\n');
}
