// From the command's options to the cells of a table.
import { availableParallelism } from 'node:os';
import { DECODERS } from '../../lab/decoders.ts';
import { type Settings, toSettings } from '../../lab/settings.ts';
import type { DecoderOptions } from '../../lab/types.ts';
import { KemError } from '../../support/errors.ts';
import { type Arguments, toWhole } from '../command.ts';
import { quote, UsageError } from '../failure.ts';

const TABLE_WEIGHTS = 7;
const DEFAULT_TRIALS = 10_000;
const MOST_JOBS = 1024;

/** Every cell runs the same trials. */
export interface Plan {
  shared: Pick<Settings, 'r' | 'sampler' | 'seed' | 'firstTrial' | 'trials' | 'passes' | 'thresholds'>;
  cells: DecoderOptions[];
  jobs: number;
}

function toWeights(text: string, r: number): number[] {
  return text.split(',').flatMap((range) => {
    const [first = 0, last = first, more] = range.split('-').map((end) => toWhole(end || range, 'errors'));
    if (more !== undefined || first < 1 || last < first || last > r) {
      throw new UsageError(`--errors needs weights or rising ranges from 1 to ${r}, got ${quote(range)}`);
    }
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
}

/** The library checks the ranges. Its messages start with an option's name, which becomes the flag's. */
function check(options: object): Settings {
  try {
    return toSettings(options, 'decoders');
  } catch (error) {
    if (!(error instanceof KemError)) throw error;
    const flags: Record<string, string> = { r: 'block-size', firstTrial: 'first-trial' };
    throw new UsageError(error.message.replace(/^[a-z]\w*/, (name) => `--${flags[name] ?? name}`));
  }
}

export function toPlan({ options }: Arguments): Plan {
  const text = (flag: string) => options[flag]?.[0];
  const whole = (flag: string) => options[flag] && toWhole(options[flag][0], flag);
  const given = {
    r: whole('block-size'),
    sampler: text('sampler') ?? 'toggle',
    seed: whole('seed'),
    firstTrial: whole('first-trial'),
    trials: whole('trials') ?? DEFAULT_TRIALS,
    passes: whole('passes'),
    thresholds: text('thresholds')
      ?.split(',')
      .map((threshold) => toWhole(threshold, 'thresholds')),
  };
  const { r, sampler, seed, firstTrial, trials, passes, thresholds, errors: t } = check(given);

  const everyDecoder = Object.entries(DECODERS)
    .filter(([, { threshold }]) => given.thresholds === undefined || threshold === 'listed')
    .map(([name]) => name);
  const decoders = new Set(text('decoder')?.toUpperCase().split(',') ?? everyDecoder);
  const weights = new Set(toWeights(text('errors') ?? `${t}-${t + TABLE_WEIGHTS - 1}`, r));
  const cells = [...decoders].flatMap((decoder) =>
    [...weights].map((errors) => ({ ...given, decoder, errors })),
  );
  cells.forEach(check);

  const jobs = whole('jobs') ?? availableParallelism();
  if (jobs < 1 || jobs > MOST_JOBS)
    throw new UsageError(`--jobs must be from 1 to ${MOST_JOBS}, got ${jobs}`);
  return {
    shared: { r, sampler, seed, firstTrial, trials, passes, thresholds },
    cells: cells as DecoderOptions[],
    jobs,
  };
}
