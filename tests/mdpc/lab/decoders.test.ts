import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { measureDecoder, traceDecoder } from '../../../ts/lab/index.ts';
import { modelTrace, NAMES } from './model.ts';

/** Comparing the counters one by one would take the test runner longer than the model. */
function compact({ passes, ...rest }) {
  const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
  return { ...rest, passes: passes.map((pass) => ({ ...pass, counters: digest(pass.counters) })) };
}

async function agreedTrace(options) {
  const trace = await traceDecoder(options);
  expect(compact(trace), JSON.stringify(options)).toEqual(compact(modelTrace(options)));
  return trace;
}

describe.each(NAMES)('decoder %s makes the decisions of the model', (decoder) => {
  const restarts = !['B', 'D1'].includes(decoder);

  test('on trials that succeed, restart and fail', async () => {
    const outcomes = new Set();
    for (const [firstTrial, errors] of [1, 84, 84, 90, 96, 98, 100, 101, 102, 103, 104, 105, 130].entries()) {
      const sampler = firstTrial % 2 ? 'toggle' : 'exact';
      const { decoded, passes } = await agreedTrace({ decoder, errors, firstTrial, sampler });
      outcomes.add(`${decoded ? 'decoded' : 'failed'}${passes.at(-1).attempt > 1 ? ' after a restart' : ''}`);
    }
    const expected = restarts ? ['decoded after a restart', 'failed after a restart'] : ['failed'];
    expect([...outcomes].sort()).toEqual(['decoded', ...expected]);
  });

  test.each([
    [9857, 134],
    [32771, 264],
  ])('at r = %i', async (r, errors) => {
    // The decoders that follow the largest counter need many passes at full weight, and the model is slow.
    expect((await agreedTrace({ r, decoder, errors: /^[AC]/.test(decoder) ? 10 : errors })).decoded).toBe(
      true,
    );
    expect((await agreedTrace({ r, decoder, errors, passes: 1 })).decoded).toBe(false);
  });

  test('and measureDecoder adds up the same trials', async () => {
    const options = { decoder, errors: 102, passes: 4, seed: 7, firstTrial: 40, trials: 5 };
    const traces = [40, 41, 42, 43, 44].map((firstTrial) => modelTrace({ ...options, firstTrial }));
    const sum = (count) => traces.reduce((total, trace) => total + count(trace), 0);
    expect(await measureDecoder(options)).toMatchObject({
      trials: 5,
      failures: sum(({ decoded }) => !decoded),
      firstFailure: 40 + traces.findIndex(({ decoded }) => !decoded),
      iterations: sum(({ passes }) => passes.length),
      meanIterations: sum(({ passes }) => passes.length) / 5,
      work: Object.fromEntries(
        Object.keys(traces[0].work).map((kind) => [kind, sum(({ work }) => work[kind])]),
      ),
    });
  });
});

test.each([
  { decoder: 'D2', errors: 84, thresholds: [30, 25], passes: 3 },
  { decoder: 'B', errors: 84, thresholds: [1], passes: 2 },
  { decoder: 'D3', errors: 84, thresholds: [18], passes: 1 },
  { decoder: 'D1', errors: 84, thresholds: [45], passes: 100 },
  { decoder: 'C1', errors: 4801, passes: 1 },
  { decoder: 'D1', errors: 2000, sampler: 'toggle', passes: 1 },
  { decoder: 'D2', errors: 84, seed: 2 ** 53 - 1, firstTrial: 2 ** 53 - 2, trials: 1 },
  { decoder: 'D2', errors: 84, seed: 0, firstTrial: 2 ** 32 + 5 },
])('unusual options agree with the model: %j', agreedTrace);

test('two toggles of one position leave nothing to decode', async () => {
  const options = { decoder: 'A', errors: 2, sampler: 'toggle', firstTrial: 2303 };
  expect(await agreedTrace(options)).toMatchObject({ errors: [], passes: [], decoded: true });
});

describe('decoders that agree in their results do different work', () => {
  async function workOf(...decoders) {
    const [a, b] = await Promise.all(
      decoders.map((decoder) => measureDecoder({ decoder, errors: 90, trials: 200 })),
    );
    expect([b.failures, b.iterations]).toEqual([a.failures, a.iterations]);
    return [a.work, b.work, a.iterations];
  }

  test('A recomputes the syndrome where C1 updates it', async () => {
    const [a, c1, passes] = await workOf('A', 'C1');
    expect(a).toMatchObject({ syndromes: 200 + passes, updates: 0, counters: 2 * 9602 * passes });
    expect(c1).toMatchObject({ syndromes: 200, counters: a.counters });
    expect(c1.updates).toBeGreaterThanOrEqual(200 * 90);
  });

  test.each([
    ['C2', 'C3'],
    ['D2', 'D3'],
  ])('%s finishes its last pass, where %s tests after each flip and stops', async (...pair) => {
    const [whole, early] = await workOf(...pair);
    expect(early.updates).toBe(whole.updates);
    expect(early.zeroTests).toBe(whole.zeroTests + whole.updates);
    expect(early.counters).toBeLessThan(whole.counters);
  });
});
