// The decoder of the Classic McEliece core, with the FFT and Berlekamp-Massey that it lends to key generation.
import { beforeAll, describe, expect, test } from 'vitest';
import { mceliece348864f, mceliece6960119f } from '../../../ts/api/classic/sets.ts';
import { field, model, range } from '../../classic/model.ts';
import { seeded, seedFor } from '../../support/bytes.ts';
import { bench } from './bench.ts';

const MODULI = { 8: 0x11d, 12: 0x1009, 13: 0x201b };
const elements = (random, count, m) =>
  Array.from(new Uint16Array(random(2 * count).buffer), (x) => x % 2 ** m);

/** Drives the block, and plays the RAMs that it reads. */
async function decoder(parameters) {
  const { M, N, T } = parameters;
  // To optimise these models would take ten times as long as to run them.
  const block = await bench('classic_decoder', parameters, [], '-O0');
  const get = (name) => Number(block.get(name));
  function pulse(name, inputs = {}) {
    block.set({ [name]: 1, ...inputs });
    block.tick();
    block.set({ [name]: 0 });
  }
  function command(name, key, words) {
    pulse(name);
    let cycles = 0;
    for (; !get('done_o') && cycles < 200_000; cycles++) {
      const [column, address] = [get('column_o'), get('cipher_address_o')];
      const [wantsColumn, wantsWord] = [get('column_read_o'), get('cipher_read_o')];
      block.tick();
      if (wantsColumn) block.set({ alpha_i: key.alpha[column], weight_i: key.weights[column] });
      if (wantsWord) block.set({ cipher_i: words[address] });
    }
    return cycles;
  }
  const readAll = (count, strobe, address, data) =>
    range(count).map((i) => {
      pulse(strobe, { [address]: i });
      return get(data);
    });

  pulse('rst_i');
  return {
    evaluate(polynomial) {
      for (const [i, c] of polynomial.entries()) {
        pulse('coefficient_write_i', { coefficient_index_i: i, coefficient_i: c });
      }
      command('evaluate_i');
      return readAll(2 ** M, 'value_read_i', 'element_i', 'value_o');
    },
    solve(terms) {
      for (const [i, term] of terms.entries()) pulse('term_write_i', { term_index_i: i, term_i: term });
      command('solve_i');
      const polynomial = readAll(T + 1, 'coefficient_read_i', 'coefficient_index_i', 'coefficient_o');
      return get('full_degree_o') ? polynomial : null;
    },
    /** Whatever follows C0 in `bytes` is for the block to ignore. */
    decode(key, bytes) {
      const words = new Uint32Array(Uint8Array.from(bytes).buffer, 0, Math.ceil((M * T) / 32));
      const cycles = command('start_i', key, words);
      const error = readAll(Math.ceil(N / 32), 'error_read_i', 'error_address_i', 'error_o');
      const positions = range(32 * error.length).filter((i) => (error[i >> 5] >> (i & 31)) & 1);
      return { positions: get('valid_o') ? positions : null, cycles };
    },
  };
}

function testSharedSteps({ M, T }, device) {
  const { mul, inv, evaluate } = field(M, MODULI[M]);
  const random = seeded(`steps ${M}`);

  test("the FFT agrees with Horner's rule at every element", () => {
    for (const polynomial of [elements(random, T + 1, M), [...Array(T).fill(0), 1]]) {
      expect(device().evaluate(polynomial).join()).toBe(
        range(2 ** M)
          .map((x) => evaluate(polynomial, x))
          .join(),
      );
    }
  });

  test('Berlekamp-Massey finds a recurrence of length T, and reports a shorter one', () => {
    for (const length of [T, T - 1, 1]) {
      const taps = elements(random, length, M);
      // An impulse obeys no shorter recurrence, and makes the first discrepancies zero.
      const terms = [...Array(length - 1).fill(0), 1];
      while (terms.length < 2 * T)
        terms.push(taps.reduce((sum, c, i) => sum ^ mul(c, terms.at(i - length)), 0));
      const found = device().solve(terms);
      expect(found?.map((c) => mul(c, inv(found[T])))).toEqual(length === T ? [...taps, 1] : undefined);
    }
  });
}

describe.each([
  { kem: mceliece348864f, M: 12, N: 3488, T: 64, SyndromeLanes: 32, LocatorLanes: 4, cycles: 14_562 },
  // No length of this size is a whole number of words or lanes.
  { kem: mceliece6960119f, M: 13, N: 6960, T: 119, SyndromeLanes: 16, LocatorLanes: 2, cycles: 57_213 },
])('the decoder of $kem.name', ({ kem, cycles, ...parameters }) => {
  const { M, N, T } = parameters;
  let device = null;
  beforeAll(async () => {
    device = await decoder(parameters);
  });
  testSharedSteps(parameters, () => device);

  test('accepts exactly T errors, at the ends and at the element zero too, in one count of cycles', () => {
    const oracle = model(kem.name);
    const { inv, evaluate } = field(M, MODULI[M]);
    const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'decoder'));
    const g = [...new Uint16Array(secretKey.slice(40, 40 + 2 * T).buffer), 1];
    const alpha = oracle.support(secretKey);
    const key = { alpha, weights: alpha.map((a) => inv(evaluate(g, a))) };
    const zero = alpha.indexOf(0);
    expect(zero).toBeGreaterThan(0);

    const others = [...new Set([0, M * T - 1, M * T, N - 1, ...oracle.fixedWeight(seeded('errors'))])];
    const cases = [0, 1, T - 1, T, T + 1].flatMap((weight) => [
      others.slice(0, weight),
      [zero, ...others].slice(0, weight),
    ]);
    for (const positions of [...cases.slice(1), range(T), range(N).slice(-T)]) {
      const bytes = [...oracle.encode(publicKey, positions).cipherText, 0, 0, 0, 0];
      for (let bit = M * T; bit < 8 * bytes.length; bit++) bytes[bit >> 3] |= 1 << (bit & 7);
      const expected = positions.length === T ? positions.toSorted((a, b) => a - b) : null;
      expect(device.decode(key, bytes)).toEqual({ positions: expected, cycles });
    }
  });
});

describe('the toy decoder', () => {
  const parameters = { M: 8, N: 128, T: 4, SyndromeLanes: 2, LocatorLanes: 1 };
  const { mul, inv, evaluate } = field(8, MODULI[8]);
  const random = seeded('toy decoder');
  let device = null;
  beforeAll(async () => {
    device = await decoder(parameters);
  });
  testSharedSteps(parameters, () => device);

  /** A code, and the C0 of an error at each field element. Returns null if it has no systematic form. */
  function drawCode() {
    const g = [...random(4), 1];
    const order = new Uint32Array(random(4 * 256).buffer);
    const alpha = range(256).sort((a, b) => order[a] - order[b]);
    if (alpha.some((a) => evaluate(g, a) === 0)) return null;
    const weights = alpha.map((a) => inv(evaluate(g, a)));
    let columns = alpha.map((a, j) =>
      range(3).reduce((word) => (word << 8) | mul(word & 255, a), weights[j]),
    );
    for (let i = 0; i < 32; i++) {
      const pivot = range(32).find((row) => row >= i && (columns[i] >> row) & 1);
      if (pivot === undefined) return null;
      columns = columns.map((c) => (pivot !== i && (c >> pivot) & 1 ? c ^ (1 << i) : c));
      const others = columns[i] ^ (1 << i);
      columns = columns.map((c) => ((c >> i) & 1 ? c ^ others : c));
    }
    return { key: { alpha: alpha.slice(0, 128), weights: weights.slice(0, 128) }, columns };
  }

  // In so small a field, zero discrepancies and false roots are common.
  test('agrees with a search of all errors of weight T, on words near and far from the code', () => {
    const counts = new Set();
    let accepted = 0;
    for (let keys = 0; keys < 10; ) {
      const code = drawCode();
      if (code === null) continue;
      keys++;
      const pairs = new Map(
        range(128).flatMap((j) => range(j).map((i) => [code.columns[i] ^ code.columns[j], [i, j]])),
      );
      const sums = [...pairs.keys()];
      for (let trial = 0; trial < 100; trial++) {
        // Some errors fall outside the support.
        const errors = Array.from(random([2, 3, 4, 4, 4, 5][trial % 6]), (x, i) =>
          (trial + i) % 7 ? x % 128 : x,
        );
        const word = errors.reduce((sum, j) => sum ^ code.columns[j], 0);
        const half = sums.find((sum) => pairs.get(sum ^ word)?.[0] > pairs.get(sum)[1]);
        const { positions, cycles } = device.decode(code.key, new Uint8Array(Int32Array.of(word).buffer));
        expect(positions).toEqual(half ? [...pairs.get(half), ...pairs.get(half ^ word)] : null);
        accepted += positions !== null;
        counts.add(cycles);
      }
    }
    expect(accepted).toBeGreaterThan(300);
    expect(counts.size).toBe(1);
  });
});
