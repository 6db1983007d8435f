import { describe, expect, test } from 'vitest';
import { loadCore } from '../../ts/hw/index.ts';
import { sampleFor } from '../mdpc/model.ts';
import { expectError, flip, hex } from '../support/bytes.ts';
import { CODES, caseOf, randomErrors } from './mdpc-cases.ts';

const CYCLES = { 'mdpc-encoder': [4804, 4801], 'mdpc-light-encoder': [4801 * 154, 735_158] };

describe.each(Object.entries(CYCLES))('%s', (name, [ours, papers]) => {
  describe.each(['toy', 'full'])('at %s size', async (size) => {
    const core = await loadCore(name, { size });
    const { r, t } = CODES[size];
    const from = (first) => Array.from({ length: t }, (_, i) => first + i);
    const top = 1n << BigInt(r - 1);

    function encrypt(errors, plain, label = 'edges') {
      const { publicKey, message, input } = caseOf(size, label, errors, { plain });
      const result = core.run('encrypt', { publicKey, message, random: () => sampleFor(errors, 2 * r) });
      expect(hex(result.output)).toBe(hex(input.cipherText));
      return result;
    }

    test.each([
      ['no bit, with the errors at the start', 0n, from(0)],
      ['the first bit, with the errors at the end', 1n, from(2 * r - t)],
      ['the last bit, with the errors across the blocks', top, from(r - 2)],
      ['every bit', 2n * top - 1n, randomErrors({ r }, t, 1)],
    ])('encrypts a message of %s, in the same time', (_, plain, errors) => {
      const { cycles } = encrypt(errors, plain);
      const words = Math.ceil(r / 32);
      expect(cycles).toBe(name === 'mdpc-encoder' ? r + 3 : r * (words + 3));
    });

    test('keeps its key, and takes a new one', () => {
      const loads = ['a', 'a', 'b'].map((key, i) => encrypt(from(i), BigInt(i + 5), key).loadCycles);
      expect(loads.map((cycles) => cycles / Math.ceil(r / 32))).toEqual([4, 3, 4]);
    });

    test('refuses a message with a spare bit set', () => {
      const { input } = core.example('encrypt', 1);
      expectError(() => core.run('encrypt', { ...input, message: flip(input.message, r) }), 'ERR_MESSAGE');
    });
  });

  test("is within 5 percent of the paper's cycles", async () => {
    const core = await loadCore(name);
    const { cycles } = core.run('encrypt', core.example('encrypt', 1).input);
    expect(cycles).toBe(ours);
    expect(cycles).toBeLessThanOrEqual(1.05 * papers);
  });
});
