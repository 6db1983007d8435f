// The joint Classic McEliece design at its toy size, where rare restarts and many cases are within reach.
import { describe, expect, test } from 'vitest';
import { mceliece348864pcf } from '../../ts/api/classic/sets.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { loadDevice } from '../../ts/hw/load.ts';
import { range } from '../classic/model.ts';
import { expectError, flip, hex, seeded, shake256 } from '../support/bytes.ts';
import { attemptsOf, CORES, endings, NIST_SEED } from './classic-support.ts';

const seedOf = (number) => new Uint8Array(Uint32Array.of(number, 0, 0, 0, 0, 0, 0, 0).buffer);
const isExpanding = ({ phases }) => phases[0].name === 'expand';
const drawOf = (...positions) => new Uint8Array(Uint16Array.from(positions).buffer);

describe.each(CORES)('%s', async (name) => {
  const core = await loadCore(name, { size: 'toy' });

  function run(operation, input) {
    const result = core.run(operation, input);
    expect(result.output).toEqual(core.software(operation, input));
    return result;
  }

  test('every successful attempt at a key takes the same cycles', () => {
    const results = range(20).map((number) => run('keygen', { seed: seedOf(number) }));
    expect(Math.min(...results.map(({ attempts }) => attempts))).toBe(1);
    const [first, ...others] = results.map((result) => attemptsOf(result).at(-1));
    for (const phases of others) expect(phases).toEqual(first);
  });

  // Both seeds were found by search.
  test.each([
    ['beta lies in a subfield', 88_937, 'goppa'],
    ['two keys of the ordering are equal', 152_376, 'support'],
  ])('key generation restarts if %s', (_, number, phase) => {
    const result = run('keygen', { seed: seedOf(number) });
    expect(endings(result)[0]).toBe(phase);
    expect(endings(result)).toHaveLength(result.attempts);
  });

  test('encapsulation restarts on a repeat, and on too few positions', () => {
    const { publicKey } = core.example('encapsulate', 1).input;
    const draws = [
      drawOf(9, 1, 2, 0x109, 3, 4, 5, 6),
      drawOf(128, 1, 255, 2, 128, 3, 200, 129),
      drawOf(128, 127, 255, 0, 128, 31, 200, 32),
    ];
    const expected = core.software('encapsulate', { publicKey, random: () => draws[2] });
    const result = core.run('encapsulate', { publicKey, random: () => draws.shift() });
    expect(result).toMatchObject({ output: expected, attempts: 3 });
  });

  test('a change of any bit of a ciphertext gives H(0, s, C), in the same cycles', () => {
    const { input } = core.example('decapsulate', 2);
    run('decapsulate', input);
    const { phases } = run('decapsulate', input);
    const s = shake256(16, [64], input.secretKey.subarray(0, 32));
    for (const bit of range(8 * input.cipherText.length)) {
      const cipherText = flip(input.cipherText, bit);
      const result = core.run('decapsulate', { ...input, cipherText });
      expect([hex(result.output), result.phases]).toEqual([hex(shake256(32, [0], s, cipherText)), phases]);
    }
  });

  test('the expanded key outlasts an encapsulation, but no other key, key generation or reset', () => {
    const [first, second] = [3, 4].map((seed) => core.example('decapsulate', seed).input);
    expect(isExpanding(run('decapsulate', first))).toBe(true);
    run('encapsulate', core.example('encapsulate', 5).input);
    const again = run('decapsulate', first);
    expect([isExpanding(again), 4 * again.loadCycles]).toEqual([false, first.cipherText.length]);

    expect(isExpanding(run('decapsulate', second))).toBe(true);
    run('keygen', { seed: seedOf(6) });
    expect(isExpanding(run('decapsulate', second))).toBe(true);
    core.reset();
    expect(isExpanding(run('decapsulate', second))).toBe(true);
  });

  test('at the port, keys serve where they were made, and a reset alone discards the expansion', async () => {
    const [device, drivers] = await loadDevice(name, 'toy');
    function operate(operation, input, isLoading) {
      const job = drivers[operation].prepare(input);
      if (isLoading) device.load(job.loads);
      device.start(drivers[operation].code);
      const { phase } = device;
      while (!device.done) {
        if (device.isWaiting) device.load(job.serve());
        if (device.isWaiting) device.resume();
        device.advance(100_000);
      }
      return { phase, output: job.collect(device).output };
    }
    const { publicKey, secretKey } = operate('keygen', { seed: seedOf(7) }, true).output;
    const { cipherText, sharedSecret } = operate(
      'encapsulate',
      { publicKey, random: seeded(7) },
      false,
    ).output;
    const input = { cipherText, secretKey };
    expect(core.software('decapsulate', input)).toEqual(sharedSecret);
    expect(operate('decapsulate', input, false)).toEqual({ phase: 'syndrome', output: sharedSecret });
    device.reset();
    expect(operate('decapsulate', input, false)).toEqual({ phase: 'expand', output: sharedSecret });
  });
});

describe('bad input', () => {
  test('a random source that never gives a usable draw', async () => {
    const core = await loadCore(CORES[1], { size: 'toy' });
    const { input, expected } = core.example('encapsulate', 1);
    const random = (length) => new Uint8Array(length);
    expectError(() => core.run('encapsulate', { ...input, random }), 'ERR_RANDOM', /256 draws/);
    expect(core.run('encapsulate', input).output).toEqual(expected);
  });

  test('secret keys that the core cannot use', async () => {
    const core = await loadCore(CORES[1]);
    const { cipherText, secretKey } = core.example('decapsulate', 1).input;
    const open = (secretKey) => () => core.run('decapsulate', { cipherText, secretKey });
    expectError(open(secretKey.subarray(1)), 'ERR_LENGTH', /6492 bytes or its first 168, got 167/);
    expectError(open(new Uint8Array(168)), 'ERR_SECRET_KEY', /all zeros/);
    expectError(
      open(mceliece348864pcf.keygen(NIST_SEED).secretKey),
      'ERR_SECRET_KEY',
      /mceliece348864pcf key/,
    );

    const damaged = { cipherText, secretKey: flip(secretKey, 8 * 40) };
    expectError(() => core.software('decapsulate', damaged), 'ERR_SECRET_KEY', /damaged/);
  });
});
