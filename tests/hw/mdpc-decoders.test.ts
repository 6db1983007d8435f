import { describe, expect, test } from 'vitest';
import { traceDecoder } from '../../ts/api/mdpc/index.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { hex, sha256 } from '../support/bytes.ts';
import { CODES, caseOf, randomErrors } from './mdpc-cases.ts';
import { decode, SCANS } from './mdpc-model.ts';

const LAYERS = { full: 12, toy: 7 };
const pipelined = (scan) => (size) => ({ scan, latency: LAYERS[size], isLate: true });

/** The paper's cycles are for the syndrome and for a pass, each with its check. */
const DECODERS = {
  'mdpc-decoder-iterative': { schedule: pipelined(SCANS.inTurn), papers: [4803, 9624] },
  'mdpc-decoder-parallel': { schedule: pipelined(SCANS.sideBySide), papers: [4803, 4813] },
  'mdpc-light-decoder': { schedule: () => ({ scan: SCANS.sideBySide }), papers: [735_006, 1_474_511] },
};

const range = (length, first = 0) => Array.from({ length }, (_, i) => first + i);
const hexOrNull = (bytes) => bytes && hex(bytes);

/** The result, with every flip as the core's signals show it. */
function watch(core, input) {
  const run = core.start('decrypt', input);
  const read = (signal) => Number(run.read(signal));
  const flips = [];
  while (run.until('flip')) {
    for (const block of [0, 1].filter((b) => (read('flips') >> b) & 1)) {
      const count = read(core.parameters.trees === 1 ? 'count' : `count${block}`);
      flips.push([read('passes'), block * core.parameters.r + read('index'), count]);
    }
  }
  return { ...run.finish(), flips };
}

test.each([84, 90, 120])("with no delay, the model is the decoder lab's D1 on %i errors", async (errors) => {
  const trace = await traceDecoder({ decoder: 'D1', errors, seed: 1 });
  const { flips } = decode(CODES.full, trace.key, trace.errors, { scan: SCANS.inTurn });
  const expected = trace.passes.flatMap((pass, i) =>
    Array.from(pass.flips, (bit) => [i + 1, bit, pass.counters[bit]]),
  );
  expect(sha256(flips.join(' '))).toBe(sha256(expected.join(' ')));
});

describe.each(Object.entries(DECODERS))('%s', async (name, { schedule, papers }) => {
  const cores = { full: await loadCore(name), toy: await loadCore(name, { size: 'toy' }) };
  const isSlow = name === 'mdpc-light-decoder';

  /** Requires the model's flips, counts, passes and outcome. */
  function follow(size, label, errors, options) {
    const { input, key, ones, message } = caseOf(size, label, errors, options);
    const model = decode(CODES[size], key, ones, schedule(size));
    const result = watch(cores[size], input);
    expect(result.flips.slice(0, 200)).toEqual(model.flips.slice(0, 200));
    expect(sha256(result.flips.join(' '))).toBe(sha256(model.flips.join(' ')));
    expect([result.passes, result.output === null]).toEqual([model.passes, model.errors === null]);
    if (String(model.errors) === String(errors)) expect(hex(result.output)).toBe(hex(message));
    return { ...result, input };
  }

  function expectSoftwares(size, { input, output }) {
    expect(hexOrNull(output)).toBe(hexOrNull(cores[size].software('decrypt', input)));
  }

  test('matches the model on toy words with 0 to 9 errors', () => {
    const seen = new Set();
    for (let i = 0; i < 60; i++) {
      const { output, passes } = follow('toy', i, randomErrors(CODES.toy, i % 10, i));
      seen.add(output ? 'decoded' : passes === 10 ? 'gave up' : 'wrong weight');
    }
    expect([...seen].sort()).toEqual(['decoded', 'gave up', 'wrong weight']);
  });

  test('decodes the first 300 toy examples', () => {
    for (let seed = 0; seed < 300; seed++) {
      const { input, expected } = cores.toy.example('decrypt', seed);
      expect(hexOrNull(cores.toy.run('decrypt', input).output), `seed ${seed}`).toBe(hex(expected));
    }
  });

  test("matches the model at full size, within the paper's cycles", () => {
    for (const seed of range(isSlow ? 1 : 4)) {
      const result = follow('full', seed, randomErrors(CODES.full, 84, seed));
      expect(result.output).not.toBeNull();
      expectSoftwares('full', result);
      // So some bits were flipped back, and the count of errors went down.
      expect(result.flips.length).toBeGreaterThan(84);

      // The pipeline's fill is charged to the first pass.
      const stretches = [0];
      for (const phase of result.phases) {
        stretches[stretches.length - 1] += phase.cycles;
        if (phase.name === 'check') stretches.push(0);
      }
      expect(stretches.pop()).toBe(0);
      expect(stretches).toHaveLength(1 + result.passes);
      for (const [i, cycles] of stretches.entries()) {
        expect(cycles).toBeLessThanOrEqual(1.05 * papers[Math.min(i, 1)]);
      }
      expect(result.cycles).toBeLessThanOrEqual(papers[0] + result.passes * papers[1]);
    }
  });

  test('matches the model through ten failing passes at full size', { timeout: 120_000 }, () => {
    const result = follow('full', 'too many', randomErrors(CODES.full, 130, 'too many'));
    expect([result.output, result.passes]).toEqual([null, 10]);
    expectSoftwares('full', result);
  });

  describe.each(isSlow ? ['toy'] : ['toy', 'full'])('at %s size, like the software, it', (size) => {
    const { r, d, t } = CODES[size];

    test.each([0, 1, t - 1, t + 1])('refuses a word that it corrects by %i flips', (count) => {
      const result = follow(size, 'weight', randomErrors({ r }, count, 'weight'));
      expect(result.output).toBeNull();
      expect(result.passes).toBeLessThan(count === 0 ? 1 : 10);
      expectSoftwares(size, result);
    });

    test.each([
      ['in the first columns', range(t)],
      ['in the last columns', range(t, 2 * r - t)],
      ['across the two blocks', range(t, r - 2)],
      ['in the same column of both blocks', [...range(t - 1, r - t + 1), 2 * r - 1]],
      ['where the syndrome starts', range(t, r - LAYERS[size] - 1)],
    ])('corrects errors %s', (_, errors) => {
      const result = follow(size, 'places', errors);
      expect(result.output).not.toBeNull();
      expectSoftwares(size, result);
    });

    test.each([0n, (1n << BigInt(r)) - 1n])('decrypts a message of equal bits (%#)', (plain) => {
      const result = follow(size, 'messages', randomErrors({ r }, t, 'messages'), { plain });
      expect(result.output).not.toBeNull();
      expectSoftwares(size, result);
    });

    test('takes a key with ones at both ends', () => {
      const spread = (label) => randomErrors({ r: (r - 3) / 2 }, d - 2, label).map((one) => one + 1);
      const key = ['h0', 'h1'].map((label) => [0, ...spread(label), r - 1]);
      const result = follow(size, 'ends', randomErrors({ r }, t, 'ends'), { key });
      expect(result.output).not.toBeNull();
      expectSoftwares(size, result);
    });

    test('gives up with the wrong key', () => {
      const [ours, other] = [1, 2].map((seed) => cores[size].example('decrypt', seed).input);
      const input = { ...ours, secretKey: other.secretKey };
      const { output, passes } = cores[size].run('decrypt', input);
      expect([output, passes]).toEqual([null, 10]);
      expectSoftwares(size, { input, output });
    });
  });
});
