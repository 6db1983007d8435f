import { refuseExtra } from '../support/arguments.ts';
import { decode } from './decoders.ts';
import { type Run, withRun } from './run.ts';
import { type Settings, toSettings } from './settings.ts';
import { summarize } from './statistics.ts';
import type { DecoderMeasurement, DecoderOptions } from './types.ts';

/**
 * Decodes random errors under random keys with one of the QC-MDPC paper's bit-flipping decoders, and counts
 * passes, failures and time. The decoders take variable time: they are for study, and no KEM uses them.
 *
 * @throws {@link KemError} with code `ERR_ARGUMENT` if an option is unknown or out of range.
 * @example
 * const { failures, meanIterations } = await measureDecoder({ decoder: 'B', errors: 90, trials: 10_000 });
 */
export async function measureDecoder(options?: DecoderOptions, ...extra: []): Promise<DecoderMeasurement> {
  refuseExtra(extra, 'measureDecoder');
  const settings = toSettings(options, 'measureDecoder');
  return withRun(settings, (run) => measure(run, settings));
}

async function measure(run: Run, settings: Settings): Promise<DecoderMeasurement> {
  let iterations = 0;
  let milliseconds = 0;

  function* steps() {
    while (run.trials < settings.trials) {
      run.drawTrial();
      const start = run.now();
      for (const pass of decode(run.lab, settings)) {
        iterations++;
        yield pass;
      }
      milliseconds += run.now() - start;
      run.judgeTrial();
    }
  }
  await run.inSlices(steps());

  const { trials, failures, firstFailure } = run;
  return summarize(settings, {
    trials,
    failures,
    firstFailure,
    iterations,
    milliseconds,
    work: run.lab.work(),
  });
}
