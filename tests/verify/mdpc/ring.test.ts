// The ring against the model, from sizes smaller than one stride up to HQC's largest.
import { describe, expect, test } from 'vitest';
import { sample } from '../../mdpc/model.ts';
import { fromPositions, positionsOf, ringModel, toInteger, where } from '../../mdpc/ring-model.ts';
import { seeded } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { probe } from '../support/probe.ts';

// 8,179 and 18,397 are the largest primes that fit the smallest transform, and one piece.
const SIZES = [
  13,
  389,
  8179,
  18397,
  57637,
  ...(ALL ? [3, 127, 131, 223, 449, 4801, 12323, 17669, 35851] : []),
];

const PARTS = {
  include: ['common/spectrum.h'],
  buffers: [
    'ring a',
    'ring b',
    'ring out',
    'spectrum values[4]',
    'ring_counters counters',
    'uint32_t positions[RING_MAX_POSITIONS]',
  ],
  calls: {
    setup: 'spectrum_setup()',
    multiply: 'spectrum_of(values, &b); ring_multiply(&out, &a, values)',
    'add_products(n)': `
      for (size_t i = 0; i < 3; i++) spectrum_of(&values[i], i == 1 ? &b : &a);
      spectrum_from_positions(&values[3], positions, n);
      ring_add_products(&out, values, values + 2, 2)`,
    'sample(n, range)': 'ring_sample(positions, n, range)',
    'count(n)': 'ring_walk walk; ring_plan_walk(&walk, positions, n); ring_count(&counters, &a, &walk, n)',
    'at_least(threshold)': 'ring_at_least(&out, &counters, threshold)',
    'invert(n)': `
      ring_from_positions(&out, positions, n, 0);
      spectrum_of(values, &out);
      for (uint32_t i = 0; i < RING_INVERSION_STEPS; i++) ring_invert_step(&out, values, i)`,
    'from_positions(n, offset)': 'ring_from_positions(&out, positions, n, offset)',
    'to_positions(n)': 'ring_to_positions(positions, n, &a)',
    equal: 'return ring_equal(&a, &b)',
  },
};

describe.each(SIZES)('r = %d', async (r) => {
  const spec = {
    sources: ['common/fft', 'common/ring'],
    defines: { RING_BITS: r, SAMPLE_RANGE: 2 * r },
    stackBytes: 131_072,
  };
  const { exports, buffers } = await probe(spec, PARTS);
  exports.setup();
  const model = ringModel(r);
  const random = seeded(r);
  const dense = () => model.unpack(random(model.bytes));
  const ones = (1n << BigInt(r)) - 1n;
  const list = new Uint32Array(buffers.positions.buffer, buffers.positions.byteOffset, 272);

  /** The whole of `out`, so that a stray bit past r shows. */
  function call(name, { positions = [], ...elements }, ...args) {
    for (const [buffer, value] of Object.entries(elements)) buffers[buffer].set(model.pack(value));
    list.set(positions);
    exports[name](positions.length, ...args);
    return toInteger(buffers.out);
  }

  const count = Math.min(255, r - 2);
  const run = (length, start, step) =>
    Array.from({ length }, (_, i) => start + i * step).filter((p) => p < r);
  /** Gaps of a whole stride and one more need the most strides, for either stride that the ring may use. */
  const SPARSE = [
    [],
    [0],
    [r - 1],
    run(count, 0, 1),
    run(count, r - count, 1),
    ...[391, 392, 903, 904].flatMap((gap) => [run(count, 0, gap), run(count, 0, gap).map((p) => r - 1 - p)]),
    sample(random(4 * count), count, r),
    ...[8, 2048].map((gap) =>
      [...run(9, 0, gap), ...run(9, 3, gap)].filter((p, i, all) => all.indexOf(p) === i),
    ),
    sample(random(36), Math.min(9, r), r),
  ];

  test('dense products', () => {
    const top = 1n << BigInt(r - 1);
    for (const [a, b] of [
      [dense(), dense()],
      [ones, ones],
      [top, top],
      [dense(), 1n],
      [dense(), 0n],
    ]) {
      expect(call('multiply', { a, b })).toBe(model.multiply(a, b));
    }
  });

  test('sums of products, in which a position outside the ring counts for nothing', () => {
    const a = dense();
    const square = model.multiply(a, a);
    for (const h of SPARSE) {
      const [b, out] = [dense(), dense()];
      const expected = out ^ square ^ model.multiply(b, fromPositions(h));
      for (const positions of [h, [r, ...h, 65_536, 2 ** 32 - 1]]) {
        expect(call('add_products', { a, b, out, positions })).toBe(expected);
      }
    }
  });

  test('counters', () => {
    for (const positions of SPARSE) {
      for (const a of [dense(), ones]) {
        call('count', { a, positions });
        const counts = model.counters(a, fromPositions(positions));
        for (const threshold of [0, counts[0], counts[r - 1], Math.min(counts[0] + 1, 255), 255]) {
          exports.at_least(threshold);
          expect(toInteger(buffers.out)).toBe(where(r, (j) => counts[j] >= threshold));
        }
      }
    }
  });

  test('between dense and sparse form', () => {
    for (const positions of SPARSE) {
      const a = fromPositions(positions);
      const shifted = [r - 1, ...positions.map((p) => p + r), 2 * r];
      expect(call('from_positions', { positions: shifted }, r)).toBe(a);
      call('to_positions', { a, positions: positions.map(() => 0) });
      expect([...list.subarray(0, positions.length)]).toEqual(positionsOf(a));
    }
  });

  test('the sampler settles repeated draws as the model does', () => {
    for (const range of [3, 9, 300, r, 2 * r].filter((size) => size <= 2 * r)) {
      for (const length of [1, 7, 8, 9, 271, 272].filter((size) => size <= range)) {
        for (const bytes of [
          random(4 * length),
          new Uint8Array(4 * length),
          new Uint8Array(4 * length).fill(255),
        ]) {
          call('sample', { positions: new Uint32Array(Uint8Array.from(bytes).buffer).reverse() }, range);
          expect([...list.subarray(0, length)].sort()).toEqual(sample(bytes, length, range).sort());
        }
      }
    }
  });

  test('inverses', () => {
    const weight = Math.min(45, r - 2);
    const invertible = Array.from({ length: 3 }, () => sample(random(4 * weight), weight, r))
      .map((positions) => ({ positions, inverse: model.invert(fromPositions(positions)) }))
      .filter(({ inverse }) => inverse);
    expect(invertible).not.toEqual([]);
    for (const { positions, inverse } of invertible) expect(call('invert', { positions })).toBe(inverse);
  });

  test('a comparison sees one differing bit at any position', () => {
    const a = dense();
    call('equal', { a, b: a });
    expect(exports.equal()).toBe(-1);
    const verdicts = new Set();
    for (let bit = 0; bit < r; bit++) {
      buffers.b[bit >> 3] ^= 1 << (bit & 7);
      verdicts.add(exports.equal());
      buffers.b[bit >> 3] ^= 1 << (bit & 7);
    }
    expect(verdicts).toEqual(new Set([0]));
  });
});
