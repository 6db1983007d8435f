import type { DecoderName, DecoderOptions } from 'codekem/mdpc';

export type Settings = Required<Pick<DecoderOptions, 'r' | 'decoder' | 'errors' | 'sampler'>> & {
  trial: number;
};

const steps = (from: number, step: number, length: number) =>
  Array.from({ length }, (_, i) => from + i * step);

/** For each code: the errors that encryption adds, the slider's end, and the weights that the curve tries. */
export const CODES = {
  4801: { t: 84, most: 130, weights: [...steps(84, 1, 7), ...steps(92, 2, 10)] },
  9857: { t: 134, most: 200, weights: steps(134, 2, 13) },
  32771: { t: 264, most: 400, weights: steps(264, 4, 13) },
};

export const SIZES = Object.keys(CODES).map(Number) as Settings['r'][];
export const LAST_TRIAL = 999_999_999;
export const DEFAULTS: Settings = { r: 4801, decoder: 'B', errors: 84, sampler: 'exact', trial: 0 };

const RETRY = 'After ten passes it starts again with higher thresholds, up to five times.';

export const DECODERS: Record<DecoderName, string> = {
  A: `Flips the bits within 5 of the largest counter, and computes the syndrome afresh after each pass. ${RETRY}`,
  B: 'Gallager’s decoder. It takes each pass’s threshold from a list, computes the syndrome afresh after the pass, and gives up after ten.',
  C1: 'Makes the same flips as A, but updates the syndrome after each pass rather than computing it afresh.',
  C2: `Flips the bits within 5 of the largest counter, and updates the syndrome at each flip, so later bits gain from earlier ones. ${RETRY}`,
  C3: 'Makes the same flips as C2, but stops in mid-pass once the syndrome is zero.',
  D1: 'Takes B’s thresholds, and updates the syndrome at each flip, so later bits gain from earlier ones. It gives up after ten passes.',
  D2: `Takes B’s thresholds, and updates the syndrome at each flip, so later bits gain from earlier ones. ${RETRY}`,
  D3: 'Makes the same flips as D2, but stops in mid-pass once the syndrome is zero.',
};

export const DECODER_NAMES = Object.keys(DECODERS) as DecoderName[];
