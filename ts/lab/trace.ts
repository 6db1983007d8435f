import { refuseExtra } from '../support/arguments.ts';
import { decode } from './decoders.ts';
import { type Run, withRun } from './run.ts';
import { type Settings, toSettings } from './settings.ts';
import type { DecoderOptions, DecoderPass, DecoderTrace } from './types.ts';

/** The positions that are in one list but not in both. */
function difference(before: number[], after: number[]): number[] {
  const changed = new Set(before);
  for (const position of after) if (!changed.delete(position)) changed.add(position);
  return [...changed].sort((a, b) => a - b);
}

/**
 * Follows, pass by pass, the first of the trials that `measureDecoder` runs with the same options.
 * Like it, this takes variable time and is for study.
 *
 * @throws {@link KemError} with code `ERR_ARGUMENT` if an option is unknown or out of range.
 * @example
 * const { passes } = await traceDecoder({ decoder: 'D2', firstTrial: 7 });
 * for (const { threshold, syndromeWeight, flips } of passes) console.log(threshold, syndromeWeight, flips.length);
 */
export async function traceDecoder(options?: DecoderOptions, ...extra: []): Promise<DecoderTrace> {
  refuseExtra(extra, 'traceDecoder');
  const settings = { ...toSettings(options, 'traceDecoder'), trials: 1 };
  return withRun(settings, (run) => follow(run, settings));
}

async function follow(run: Run, settings: Settings): Promise<DecoderTrace> {
  const { lab } = run;
  const passes: DecoderPass[] = [];
  let received: number[] = [];

  function* steps() {
    run.drawTrial();
    received = lab.errors();
    let before = { errors: received, syndromeWeight: 0 };
    const look = (): void => {
      before = { errors: lab.errors(), syndromeWeight: lab.syndromeWeight() };
    };
    for (const pass of decode(lab, settings, look)) {
      const flips = difference(before.errors, lab.errors());
      passes.push({
        ...pass,
        ...before,
        counters: lab.counters(),
        flips,
        syndromeWeightAfter: lab.syndromeWeight(),
      });
      yield pass;
    }
    run.judgeTrial();
  }
  await run.inSlices(steps());

  return { key: lab.key(), errors: received, passes, decoded: run.failures === 0, work: lab.work() };
}
