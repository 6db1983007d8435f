import { type DecoderMeasurement, measureDecoder, traceDecoder } from 'codekem/mdpc';
import { answer, breathe, type Task } from '../shell/calls.ts';
import { CODES, type Settings } from './settings.ts';
import { type PassSummary, summarize } from './summary.ts';

export interface Trace {
  settings: Settings;
  decoded: boolean;
  passes: PassSummary[];
}

export type Experiment = Pick<Settings, 'r' | 'decoder' | 'sampler'>;
export type Point = DecoderMeasurement & { errors: number };

export interface Curve {
  points: Point[];
  /** The run that is under way. */
  now?: { errors: number; trials: number; fraction: number };
}

/** With so many failures a rate is known to within a third, and more trials would hardly move its point. */
const ENOUGH_FAILURES = 50;

const handlers = {
  async trace(settings: Settings, { signal }: Task): Promise<Trace> {
    const { trial, ...options } = settings;
    const { key, passes, decoded } = await traceDecoder({ ...options, firstTrial: trial, signal });
    const summaries = [];
    for (const pass of passes) {
      summaries.push(summarize(pass, key[0].length));
      if (summaries.length % 10 === 0) await breathe(signal);
    }
    return { settings, decoded, passes: summaries };
  },

  /** The paper's failure rates, by error weight. They come with any measurement. */
  async paper({ r, decoder }: Experiment, { signal }: Task): Promise<Map<number, number | null>> {
    const rates = new Map<number, number | null>();
    for (const errors of CODES[r].weights) {
      const { paper } = await measureDecoder({ r, decoder, errors, trials: 1, signal });
      if (paper === null) break;
      rates.set(errors, paper.failureRate);
    }
    return rates;
  },

  /** Sweeps the weights with ten times the trials each time, so that a rough curve comes first. */
  async curve(
    { most, ...experiment }: Experiment & { most: number },
    { signal, report }: Task<Curve>,
  ): Promise<Curve> {
    const points = new Map<number, Point>();
    const sorted = () => [...points.values()].sort((a, b) => a.errors - b.errors);
    for (let trials = 10; trials <= most; trials *= 10) {
      for (const errors of CODES[experiment.r].weights.toReversed()) {
        if ((points.get(errors)?.failures ?? 0) >= ENOUGH_FAILURES) continue;
        const onProgress = ({ fraction }: { fraction: number }) =>
          report({ points: sorted(), now: { errors, trials, fraction } });
        points.set(errors, {
          ...(await measureDecoder({ ...experiment, errors, trials, signal, onProgress })),
          errors,
        });
      }
    }
    return { points: sorted() };
  },
};

export type Handlers = typeof handlers;
answer(handlers);
