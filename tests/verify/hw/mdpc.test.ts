// The QC-MDPC cores' blocks, each alone, against plain arithmetic.
import { expect, test } from 'vitest';
import { toInteger, weight } from '../../mdpc/ring-model.ts';
import { seeded } from '../../support/bytes.ts';
import { bench } from './bench.ts';

const random = seeded('mdpc blocks');
const randomBits = (bits) => BigInt.asUintN(bits, toInteger(random(Math.ceil(bits / 8))));
const rotate = (a, r, places) => BigInt.asUintN(r, (a << BigInt(places)) | (a >> BigInt(r - places)));

test('the adder tree counts a pair a cycle, and holds its counts when it is stopped', async () => {
  // 67 sums of three, so most layers have one left over.
  const [N, layers] = [200, 8];
  const b = await bench('mdpc_adder_tree', { N, CountBits: 8 });
  const all = (1n << BigInt(N)) - 1n;
  const pairs = [
    [all, all],
    [all, 0n],
    ...Array.from({ length: N }, (_, i) => [all, 1n << BigInt(i)]),
    ...Array.from({ length: 200 }, () => [randomBits(N) | randomBits(N), randomBits(N)]),
  ];
  for (const [i, [syndrome_i, column_i]] of pairs.entries()) {
    b.set({ enable_i: 0, syndrome_i: all, column_i: all });
    b.tick(i % 3);
    const [s, h] = pairs[i - layers] ?? [];
    if (i >= layers) expect(Number(b.get('count_o'))).toBe(weight(s & h));
    b.set({ enable_i: 1, syndrome_i, column_i });
    b.tick();
  }
});

test('the zero test sees every single bit', async () => {
  const N = 149;
  const b = await bench('mdpc_zero_test', { N });
  for (let bit = 0n; bit < N; bit++) {
    for (const vector_i of [1n << bit, 0n]) {
      b.set({ enable_i: 1, vector_i });
      b.tick();
      expect(b.get('zero_o')).toBe(vector_i === 0n ? 1n : 0n);
    }
  }
});

test('the key register loads as its header says, and rotates home', async () => {
  const [R, words] = [211, 7];
  const b = await bench('mdpc_key_register', { R });
  const key = randomBits(R);
  for (let k = 0; k < words; k++) {
    let word = 0n;
    for (let l = 0; l < 32; l++) word |= ((key >> BigInt((l + 1) * words - 1 - k)) & 1n) << BigInt(l);
    b.set({ load_i: 1, load_data_i: word });
    b.tick();
  }
  for (let places = 0; places <= R; places++) {
    b.set({ load_i: 0, rotate_i: 0 });
    b.tick();
    expect(b.get('key_o')).toBe(rotate(key, R, places));
    b.set({ rotate_i: 1 });
    b.tick();
  }
});

test('the referee gives the thresholds, stops after ten passes, and wants exactly T flips', async () => {
  const b = await bench('mdpc_referee', { T: 3 });
  function pulse(inputs) {
    b.set(inputs);
    b.tick();
    b.set(Object.fromEntries(Object.keys(inputs).map((name) => [name, 0])));
    b.tick();
  }
  const outcome = () => ['done_o', 'failed_o', 'passes_o'].map((name) => Number(b.get(name)));

  pulse({ rst_i: 1 });
  pulse({ start_i: 1 });
  for (const threshold of [28, 26, 24, 23, 23, 23, 23, 23, 23, 23]) {
    pulse({ check_i: 1 });
    expect([b.get('done_o'), b.get('threshold_o')]).toEqual([0n, BigInt(threshold)]);
  }
  pulse({ check_i: 1 });
  expect(outcome()).toEqual([1, 1, 10]);

  for (let flip_i = 0; flip_i < 4; flip_i++) {
    for (let flipped_i = 0; flipped_i < 4; flipped_i++) {
      for (let before = 1; before <= 5; before++) {
        pulse({ start_i: 1 });
        pulse({ check_i: 1 });
        for (let i = 0; i < before; i++) pulse({ flip_i: 1 + (i % 2) });
        pulse({ flip_i, flipped_i });
        pulse({ check_i: 1, zero_i: 1 });
        const flips = before + weight(flip_i & ~flipped_i) - weight(flip_i & flipped_i);
        expect(outcome()).toEqual([1, Number(flips !== 3), 1]);
      }
    }
  }
});
