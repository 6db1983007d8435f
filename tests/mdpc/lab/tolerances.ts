// How near to Table VIII 50,000 trials should come. The paper's own failures vary too, hence the 10%.
import { expect } from 'vitest';
import { measureDecoder } from '../../../ts/lab/index.ts';

export const TRIALS = 50_000;

/** These pairs make the same decisions, so one's figure can stand in for the other's illegible one. */
const TWINS = { C3: 'C2', D2: 'D3', D3: 'D2' };
/** Illegible for both D2 and D3. At 90 the digits that remain give 3.01; at 87, D1 all but never restarts. */
const D_PASSES = { 87: 2.6965, 90: 3.01 };

export async function expectNearPaper({ decoder, errors, trials, failures, iterations, paper }) {
  const twin = (await measureDecoder({ decoder: TWINS[decoder] ?? decoder, errors, trials: 1 })).paper;
  const passes = paper.meanIterations ?? twin.meanIterations ?? D_PASSES[errors];
  const rate = paper.failureRate ?? twin.failureRate;
  expect(trials).toBe(TRIALS);

  // The paper's means fit only if a failure of B counts as 11 passes.
  const mean = (iterations + (decoder === 'B' ? failures : 0)) / trials;
  expect(Math.abs(mean - passes)).toBeLessThanOrEqual(0.02 + (0.04 * (errors - 84)) / 6);

  const expected = rate * trials;
  if (rate < 1e-5) expect(failures).toBeLessThanOrEqual(4);
  else expect(Math.abs(failures - expected)).toBeLessThanOrEqual(0.1 * expected + 4 * Math.sqrt(expected));
}

export async function checkCell(decoder, errors) {
  const measured = await measureDecoder({ decoder, errors, trials: TRIALS, sampler: 'toggle' });
  await expectNearPaper({ decoder, errors, ...measured });
}

/** The hybrid paper's decoder is D2 with five passes to an attempt, on exactly t errors. */
export async function checkHybrid(r, simulated, printed) {
  const { meanIterations, failures } = await measureDecoder({ r, decoder: 'D2', passes: 5, trials: TRIALS });
  expect(Math.abs(meanIterations - simulated)).toBeLessThanOrEqual(0.02);
  expect(Math.abs(meanIterations - printed)).toBeLessThanOrEqual(0.2);
  expect(failures).toBeLessThanOrEqual(4);
}
