import { expect, test } from 'vitest';
import { range } from '../../classic/model.ts';
import { codeModel, onesOf, times, toWord, wordWith } from '../../goppa/code-model.ts';
import { unscrambler } from '../../goppa/model.ts';
import { PRESENT_VECTORS, present } from '../../goppa/present-model.ts';
import { seeded } from '../../support/bytes.ts';
import { bench } from './bench.ts';

/** A repeatable source of integers of so many bits. */
function integers(label) {
  const random = seeded(label);
  return (bits) => BigInt.asUintN(bits, toWord(random(Math.ceil(bits / 8))));
}

const wordAt = (bits, index) => BigInt.asUintN(32, bits >> BigInt(32 * index));
const join = (values, width) =>
  values.reduce((all, value, i) => all | (BigInt(value) << BigInt(width * i)), 0n);

function pulse(block, input) {
  block.set({ [input]: 1 });
  block.tick();
  block.set({ [input]: 0 });
}

/** Reads words through a port that the caller has selected. */
function readWords(block, count) {
  const words = range(count).map((address_i) => {
    block.set({ address_i });
    pulse(block, 'read_i');
    return block.get('read_data_o');
  });
  return join(words, 32);
}

test('PRESENT gives the published vectors, and a block in each enabled cycle', async () => {
  const cipher = await bench('present');
  for (const [key_i, block_i, result] of PRESENT_VECTORS) {
    cipher.set({ key_i, block_i, enable_i: 1 });
    cipher.tick(32);
    expect(cipher.get('block_o')).toBe(result);
  }

  const draw = integers('present');
  const [key_i, blocks] = [draw(80), range(200).map(() => draw(64))];
  const results = blocks.map((block_i) => {
    cipher.set({ key_i, block_i, enable_i: 1 });
    cipher.tick();
    cipher.set({ block_i: draw(64), enable_i: 0 });
    cipher.tick(Number(draw(1)));
    return cipher.get('block_o');
  });
  expect(results.slice(31)).toEqual(blocks.slice(0, -31).map(present(key_i)));
});

test('the descrambler multiplies by the seeded matrix, in a fixed time', async () => {
  // Three strips, of which the last has two columns.
  const K = 130;
  const unit = await bench('microeliece_descrambler', { K });
  const draw = integers('descrambler');
  pulse(unit, 'rst_i');
  for (const scrambled of [draw(K), 0n, 1n, 1n << BigInt(K - 1), 2n ** BigInt(K) - 1n, draw(K)]) {
    const seed = seeded(scrambled)(10);
    unit.set({ seed_i: toWord(seed) });
    pulse(unit, 'start_i');
    const ends = range(32 + 3 * K).filter(() => {
      const [row, done] = [unit.get('row_o'), unit.get('done_o')];
      unit.tick();
      unit.set({ selected_i: (scrambled >> row) & 1n });
      return done;
    });
    expect(ends).toEqual([31 + 3 * K]);
    expect(readWords(unit, 6)).toBe(times(scrambled, unscrambler(seed, K)));
  }
});

test('the syndrome unit adds the inverse of z - a, in 2t + m cycles', async () => {
  const { m, t, ring, goppaPolynomial } = codeModel(2048);
  const unit = await bench('microeliece_syndrome', { M: m, T: t });
  const draw = integers('syndrome');
  const g = goppaPolynomial(seeded('g')(2 * t));
  const coefficients = (bits) => range(t).map((i) => Number(BigInt.asUintN(m, bits >> BigInt(m * i))));
  unit.set({ goppa_i: join(g.slice(0, t), m) });
  pulse(unit, 'rst_i');
  pulse(unit, 'clear_i');
  expect(unit.get('syndrome_o')).toBe(0n);

  for (const element of [0, 1, 2 ** m - 1, ...range(50).map(() => Number(draw(m)))]) {
    const before = unit.get('syndrome_o');
    unit.set({ element_i: element });
    pulse(unit, 'start_i');
    unit.tick(2 * t + m - 1);
    expect(unit.get('busy_o')).toBe(1n);
    unit.tick();
    expect(unit.get('busy_o')).toBe(0n);
    const term = coefficients(before ^ unit.get('syndrome_o'));
    expect(ring.modulo(ring.multiply(term, [element, 1]), g)).toEqual([1]);
  }
});

test('the encryptor waits for a slow memory, and reads each word once and in order', async () => {
  // Rows of five words, of which the last is not full.
  const [M, N, T, K, rowWords] = [8, 152, 3, 128, 5];
  const core = await bench('microeliece_encrypt', { M, N, T });
  const draw = integers('encryptor');
  const rows = range(K).map(() => draw(N));
  const key = rows.flatMap((row) => range(rowWords).map((column) => wordAt(row, column)));

  function write(region_i, words) {
    for (const [address_i, write_data_i] of words.entries()) {
      core.set({ region_i, address_i, write_data_i });
      pulse(core, 'write_i');
    }
  }

  /** Plays the memory for at most `limit` cycles, and returns the addresses that it took. */
  function serve({ grants, answers, latency, outstanding = Infinity }, limit) {
    const [taken, owed] = [[], []];
    let waiting = null;
    for (let cycle = 0; cycle < limit && !core.get('done_o'); cycle++) {
      const asked = core.get('key_request_o') ? Number(core.get('key_address_o')) : null;
      if (waiting !== null) expect(asked).toBe(waiting);
      const key_grant_i = owed.length < outstanding && grants();
      waiting = key_grant_i ? null : asked;
      if (asked !== null && key_grant_i) {
        taken.push(asked);
        owed.push({ word: key[asked], due: cycle + latency });
      }
      const key_valid_i = owed[0]?.due <= cycle && answers();
      core.set({ key_grant_i, key_valid_i, key_data_i: key_valid_i ? owed.shift().word : draw(32) });
      core.tick();
    }
    core.set({ key_valid_i: 0 });
    return taken;
  }

  const [always, sometimes] = [() => true, () => draw(1) === 1n];
  const memories = [
    { grants: always, answers: always, latency: 0 },
    { grants: always, answers: always, latency: 20 },
    { grants: always, answers: always, latency: 2, outstanding: 1 },
    { grants: sometimes, answers: always, latency: 1 },
    { grants: always, answers: sometimes, latency: 1 },
    { grants: sometimes, answers: sometimes, latency: 3, outstanding: 4 },
  ];
  pulse(core, 'rst_i');
  for (const memory of memories) {
    // First an operation that a reset cuts short. Its sum, which has no errors yet, must not be readable.
    pulse(core, 'start_i');
    serve(memory, 100);
    pulse(core, 'rst_i');
    expect([core.get('key_request_o'), core.get('phase_o')]).toEqual([0n, 0n]);
    core.set({ region_i: 1 });
    expect(readWords(core, rowWords)).toBe(0n);

    const [message, errors] = [draw(K), wordWith([0, 1 + Number(draw(5)), N - 1])];
    write(
      0,
      range(K / 32).map((index) => wordAt(message, index)),
    );
    write(2, onesOf(errors));
    pulse(core, 'start_i');
    expect(serve(memory, 10 * key.length).join()).toBe(range(key.length).join());
    core.set({ region_i: 1 });
    expect(readWords(core, rowWords)).toBe(times(message, rows) ^ errors);
  }
});
