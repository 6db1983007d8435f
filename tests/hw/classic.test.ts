// The joint Classic McEliece design at full size: the library, the paper's cycles, and fixed time.
import { describe, expect, test } from 'vitest';
import { mceliece348864pc as kem } from '../../ts/api/classic/sets.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { flip, hex, seeded, seedFor, sha256 } from '../support/bytes.ts';
import { attemptsOf, CORES, endings, NIST_SEED, total } from './classic-support.ts';

const keys = kem.keygen(NIST_SEED);
const otherKeys = kem.keygen(seedFor(kem, 'other'));

describe.each(CORES)('%s', async (name) => {
  const core = await loadCore(name);

  test("makes the library's keys, in a fixed count, and on average in fewer cycles than the paper", () => {
    const result = core.run('keygen', { seed: NIST_SEED });
    expect(sha256(result.output.publicKey)).toBe(sha256(keys.publicKey));
    expect(hex(result.output.secretKey)).toBe(hex(keys.secretKey.subarray(0, 168)));
    expect([result.attempts, endings(result)]).toEqual([3, ['check', 'check', 'finish']]);

    // No attempt fails later than a whole check ends, so this is an upper bound.
    const [first, second, last] = attemptsOf(result);
    const failure = total(last.slice(0, first.length));
    expect(Math.max(total(first), total(second))).toBeLessThanOrEqual(failure);
    expect(total(last) + 2.4 * failure).toBeLessThanOrEqual(core.paper.cycles.keygen.total);

    // A secret key starts with the seed of the attempt that succeeded.
    const other = core.run('keygen', { seed: otherKeys.secretKey.subarray(0, 32) });
    expect([sha256(other.output.publicKey), other.phases]).toEqual([sha256(otherKeys.publicKey), last]);
  }, 300_000);

  test('makes ciphertexts that the library opens, in a fixed count, fewer cycles than the paper', () => {
    const random = seeded(name);
    const results = [keys, keys, keys, otherKeys, otherKeys].map(({ publicKey, secretKey }) => {
      const result = core.run('encapsulate', { publicKey, random });
      expect(hex(kem.decapsulate(result.output.cipherText, secretKey))).toBe(hex(result.output.sharedSecret));
      expect(attemptsOf(result)).toHaveLength(result.attempts);
      return result;
    });
    expect(results.some(({ attempts }) => attempts > 1)).toBe(true);
    const [successful, ...others] = results.map((result) => attemptsOf(result).at(-1));
    for (const phases of others) expect(phases).toEqual(successful);
    expect(total(successful)).toBeLessThanOrEqual(core.paper.cycles.encapsulate.total);
  });

  test("opens the library's ciphertexts, in one count for a new key and one for a kept key", () => {
    const timings = [keys, otherKeys].map(({ publicKey, secretKey }, index) => {
      const valid = kem.encapsulate(publicKey, { random: seeded(index) }).cipherText;
      const cipherTexts = [flip(valid, 5), valid, flip(valid, 1023), new Uint8Array(128)];
      // The first key is new for a valid ciphertext, and the second for a damaged one.
      return (index === 0 ? [valid, ...cipherTexts] : cipherTexts).map((cipherText) => {
        const { output, phases } = core.run('decapsulate', { cipherText, secretKey });
        expect(hex(output)).toBe(hex(kem.decapsulate(cipherText, secretKey)));
        return phases;
      });
    });
    const [[fresh, kept]] = timings;
    for (const [first, ...rest] of timings)
      expect([first, ...rest]).toEqual([fresh, ...rest.map(() => kept)]);
    expect(total(fresh)).toBeLessThanOrEqual(core.paper.cycles.decapsulate.total);
    expect(total(kept)).toBeLessThanOrEqual(name.endsWith('fast') ? 25_000 : total(fresh) - 25_000);
  });
});
