import { describe, toCallback, toOptions } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { toSignal } from '../support/slices.ts';
import { DECODERS } from './decoders.ts';
import { LAB_SIZES } from './sizes.ts';
import type { DecoderName, DecoderOptions } from './types.ts';

type Controls = 'signal' | 'onProgress';

/** Options that have been checked, with their defaults filled in. */
export type Settings = Required<Omit<DecoderOptions, Controls>> & Pick<DecoderOptions, Controls>;

export const PAPER_PASSES = 10;
const MOST_PASSES = 100;

const OPTIONS = [
  'r',
  'decoder',
  'errors',
  'trials',
  'seed',
  'firstTrial',
  'sampler',
  'thresholds',
  'passes',
  'signal',
  'onProgress',
] as const;

function refusal(what: string, expected: string, value: unknown): KemError {
  // Nothing in the lab is secret, so its messages may quote values.
  const text = typeof value === 'string' ? JSON.stringify(value.slice(0, 20)) : describe(value);
  return new KemError(
    'ERR_ARGUMENT',
    `${what} must be ${expected}, got ${typeof value === 'number' ? value : text}`,
  );
}

function toChoice<Choice>(value: unknown, what: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw refusal(what, `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`, value);
}

function toInteger(value: unknown, what: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw refusal(what, `a whole number from ${least} to ${most}`, value);
}

function toThresholds(value: unknown, { r, decoder, passes }: Pick<Settings, 'r' | 'decoder' | 'passes'>) {
  const { thresholds, code } = LAB_SIZES[r];
  if (value === undefined) return thresholds;
  if (DECODERS[decoder].threshold !== 'listed') {
    const message = `Decoder ${decoder} takes no thresholds: it follows the largest counter. B, D1, D2 and D3 do`;
    throw new KemError('ERR_ARGUMENT', message);
  }
  if (!Array.isArray(value)) throw refusal('thresholds', 'an array of numbers', value);
  toInteger(value.length, `With ${passes} passes, the number of thresholds`, 1, passes);
  return Array.from(value, (threshold, i) => toInteger(threshold, `thresholds[${i}]`, 1, code.d));
}

export function toSettings(given: unknown, call: string): Settings {
  const options = toOptions(given, OPTIONS, call);
  // Not `??`: a null, such as the `firstFailure` of a run without one, is a mistake to report.
  const option = (name: keyof typeof options, fallback: unknown): unknown =>
    options[name] === undefined ? fallback : options[name];

  const r = toChoice(option('r', 4801), 'r', Object.keys(LAB_SIZES).map(Number) as Settings['r'][]);
  const decoder = toChoice(option('decoder', 'D2'), 'decoder', Object.keys(DECODERS) as DecoderName[]);
  const passes = toInteger(option('passes', PAPER_PASSES), 'passes', 1, MOST_PASSES);
  const trials = toInteger(option('trials', 1000), 'trials', 1);
  return {
    r,
    decoder,
    errors: toInteger(option('errors', LAB_SIZES[r].code.t), 'errors', 1, r),
    trials,
    seed: toInteger(option('seed', 1), 'seed', 0),
    firstTrial: toInteger(option('firstTrial', 0), 'firstTrial', 0, Number.MAX_SAFE_INTEGER - trials),
    sampler: toChoice(option('sampler', 'exact'), 'sampler', ['exact', 'toggle'] as const),
    thresholds: toThresholds(options.thresholds, { r, decoder, passes }),
    passes,
    signal: toSignal(options.signal),
    onProgress: toCallback(options.onProgress, 'onProgress'),
  };
}
