import { paperFigures } from './paper.ts';
import type { Settings } from './settings.ts';
import type { DecoderMeasurement, DecoderTotals } from './types.ts';

/** The chance left on each side of a 95% interval. */
const TAIL = 0.025;

/** With these odds of a failure: the chance of more than k in n trials, as a multiple of that of exactly k. */
function massAbove(k: number, n: number, odds: number): number {
  let sum = 0;
  // The sum stops once it is exact to rounding, or so large that its size decides nothing.
  for (let j = k, term = 1; j < n && term > sum * Number.EPSILON && sum < 1e30; j++) {
    term *= (odds * (n - j)) / (j + 1);
    sum += term;
  }
  return sum;
}

/** The rate, between `low` and `high`, at which `isAbove` starts to hold for its odds. */
function bisect(low: number, high: number, isAbove: (odds: number) => boolean): number {
  const middle = (low + high) / 2;
  if (middle === low || middle === high) return middle;
  return isAbove(middle / (1 - middle)) ? bisect(low, middle, isAbove) : bisect(middle, high, isAbove);
}

/** Clopper and Pearson's interval, which stays valid when failures are few or none. */
export function failureInterval(failures: number, trials: number): [low: number, high: number] {
  const chances = (odds: number) => {
    const more = massAbove(failures, trials, odds);
    const fewer = massAbove(trials - failures, trials, 1 / odds);
    return { atLeast: (1 + more) / (fewer + 1 + more), atMost: (fewer + 1) / (fewer + 1 + more) };
  };
  const rate = failures / trials;
  return [
    bisect(0, rate, (odds) => chances(odds).atLeast > TAIL),
    bisect(rate, 1, (odds) => chances(odds).atMost < TAIL),
  ];
}

export function summarize(settings: Settings, totals: DecoderTotals): DecoderMeasurement {
  const { trials, failures, iterations, milliseconds } = totals;
  return {
    ...totals,
    failureRate: failures / trials,
    failureInterval: failureInterval(failures, trials),
    meanIterations: iterations / trials,
    meanMilliseconds: milliseconds / trials,
    paper: paperFigures(settings),
  };
}

/** Joins two ranges of trials that do not overlap. */
export function addTotals(a: DecoderTotals, b: DecoderTotals): DecoderTotals {
  const firstFailures = [a.firstFailure, b.firstFailure].filter((trial) => trial !== null);
  return {
    trials: a.trials + b.trials,
    failures: a.failures + b.failures,
    firstFailure: firstFailures.length > 0 ? Math.min(...firstFailures) : null,
    iterations: a.iterations + b.iterations,
    milliseconds: a.milliseconds + b.milliseconds,
    work: {
      counters: a.work.counters + b.work.counters,
      syndromes: a.work.syndromes + b.work.syndromes,
      updates: a.work.updates + b.work.updates,
      zeroTests: a.work.zeroTests + b.work.zeroTests,
    },
  };
}
