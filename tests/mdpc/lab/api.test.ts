import { describe, expect, test } from 'vitest';
import { measureDecoder, traceDecoder } from '../../../ts/lab/index.ts';
import { addTotals, failureInterval } from '../../../ts/lab/statistics.ts';

describe.each([measureDecoder, traceDecoder])('%o', (call) => {
  test.each([
    [{ r: 12323 }, 'r must be 4801, 9857 or 32771, got 12323'],
    [{ r: '4801' }, 'got "4801"'],
    [{ decoder: 'd2' }, 'decoder must be A, B, C1, C2, C3, D1, D2 or D3, got "d2"'],
    [{ decoder: 'constructor' }, 'decoder must be'],
    [{ errors: 0 }, 'errors must be a whole number from 1 to 4801, got 0'],
    [{ errors: 4802 }, 'got 4802'],
    [{ errors: 84.5 }, 'got 84.5'],
    [{ trials: 0 }, 'trials must be'],
    [{ trials: Number.POSITIVE_INFINITY }, 'got Infinity'],
    [{ seed: -1 }, 'seed must be'],
    [{ seed: 2 ** 53 }, 'seed must be'],
    [{ seed: Number.NaN }, 'got NaN'],
    [{ seed: new Uint8Array(32) }, 'got a Uint8Array'],
    [{ firstTrial: null }, 'got null'],
    [{ firstTrial: 2 ** 53 - 2, trials: 2 }, 'firstTrial must be'],
    [{ sampler: 'random' }, 'sampler must be exact or toggle'],
    [{ passes: 0 }, 'passes must be a whole number from 1 to 100'],
    [{ passes: 101 }, 'got 101'],
    [{ thresholds: 28 }, 'thresholds must be an array'],
    [{ thresholds: [] }, 'the number of thresholds must be'],
    [{ thresholds: [28, 26, 24], passes: 2 }, 'With 2 passes, the number of thresholds'],
    [{ thresholds: [28, 46] }, 'thresholds[1] must be a whole number from 1 to 45, got 46'],
    [{ thresholds: [0] }, 'thresholds[0]'],
    [{ thresholds: new Array(2) }, 'got undefined'],
    [{ thresholds: [28], decoder: 'C2' }, 'Decoder C2 takes no thresholds'],
    [{ signal: true }, 'signal must be'],
    [{ onProgress: 1 }, 'onProgress must be'],
    [{ t: 84 }, 'has no option "t"'],
    ['D2', 'takes the options'],
  ])('refuses %o', async (options, text) => {
    const error = { name: 'KemError', code: 'ERR_ARGUMENT', message: expect.stringContaining(text) };
    await expect(call(options)).rejects.toMatchObject(error);
  });

  test('refuses a second argument', () => expect(call({}, 1000)).rejects.toThrow('an argument too many'));

  test('does not start once aborted', () =>
    expect(call({ signal: AbortSignal.abort('no'), onProgress: expect.unreachable })).rejects.toBe('no'));

  test('lets a timer abort it, even within one long trial', async () => {
    const controller = new AbortController();
    const finished = [];
    function onProgress({ trials }) {
      finished.push(trials);
      setTimeout(() => controller.abort('enough'));
    }
    const slow = { r: 32771, decoder: 'A', errors: 2000, passes: 100 };
    await expect(call({ ...slow, signal: controller.signal, onProgress })).rejects.toBe('enough');
    expect(new Set(finished)).toEqual(new Set([0]));
  });

  test("passes on a callback's own error", async () => {
    const error = new RangeError('mine');
    const onProgress = () => {
      throw error;
    };
    await expect(call({ onProgress })).rejects.toBe(error);
  });
});

test('progress rises to the result', async () => {
  const seen = [];
  const { failures } = await measureDecoder({
    decoder: 'B',
    errors: 90,
    onProgress: (step) => seen.push(step),
  });
  expect(seen.length).toBeGreaterThan(1);
  expect(seen).toEqual(seen.toSorted((a, b) => a.fraction - b.fraction));
  expect(seen.at(-1)).toEqual({ fraction: 1, trials: 1000, failures });
});

test('ranges of trials add up to the whole, even when they run at once', async () => {
  const range = (firstTrial, trials) => measureDecoder({ decoder: 'D1', errors: 95, firstTrial, trials });
  const [whole, ...parts] = await Promise.all([range(0, 700), range(300, 400), range(0, 1), range(1, 299)]);
  expect(whole.failures).toBeGreaterThan(0);
  expect(whole).toMatchObject({ ...parts.reduce(addTotals), milliseconds: expect.any(Number) });
  expect((await traceDecoder({ decoder: 'D1', errors: 95, firstTrial: whole.firstFailure })).decoded).toBe(
    false,
  );
});

test("the paper's figures come only with the paper's settings", async () => {
  const paper = async (options) => (await measureDecoder({ trials: 1, ...options })).paper;
  expect(await paper({})).toEqual({ meanMilliseconds: 8.79, failureRate: 0, meanIterations: 2.4021 });
  expect(await paper({ errors: 85 })).toEqual({
    meanMilliseconds: null,
    failureRate: 0,
    meanIterations: null,
  });
  for (const other of [
    { errors: 83 },
    { errors: 91 },
    { passes: 5 },
    { thresholds: [28] },
    { r: 9857, errors: 84 },
  ]) {
    expect(await paper(other)).toBeNull();
  }
});

// The limits are SciPy's beta.ppf(0.025, k, n - k + 1) and beta.ppf(0.975, k + 1, n - k).
test.each([
  [0, 1, 0, 0.975],
  [1, 1, 0.025, 1],
  [5, 10, 0.1870860284, 0.8129139716],
  [0, 50000, 0, 7.377486758e-5],
  [1, 50000, 5.063560315e-7, 0.0001114277736],
  [7500, 50000, 0.1468805711, 0.1531601195],
  [2000, 2000, 0.9981572602, 1],
  [3, 100000000, 6.186721272e-9, 8.767272823e-8],
  [1000000, 10000000, 0.0998141273, 0.1001861043],
])('the interval of %i failures in %i trials', (failures, trials, ...limits) => {
  for (const [i, limit] of failureInterval(failures, trials).entries()) {
    expect(Math.abs(limit - limits[i])).toBeLessThanOrEqual(1e-7 * limits[i]);
  }
});
