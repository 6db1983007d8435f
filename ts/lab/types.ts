import type { NewBytes } from '../api/types.ts';

export type DecoderName = 'A' | 'B' | 'C1' | 'C2' | 'C3' | 'D1' | 'D2' | 'D3';

export interface DecoderOptions {
  /** The size of a circulant block. Default: 4801. */
  r?: 4801 | 9857 | 32771;
  /** Default: D2. */
  decoder?: DecoderName;
  /** The error weight t, from 1 to r. Default: 84, 134 or 264, as encryption uses. */
  errors?: number;
  /** Default: 1000. */
  trials?: number;
  /** A trial's key and errors depend only on this seed and the trial's number. Default: 1. */
  seed?: number;
  /** The number of the first trial. Default: 0. */
  firstTrial?: number;
  /** `exact`, the default, makes t errors. `toggle` draws t positions, and one drawn twice cancels. */
  sampler?: 'exact' | 'toggle';
  /** For B, D1, D2 and D3: the threshold of each pass. The last one repeats. */
  thresholds?: readonly number[];
  /** The most passes in one attempt, from 1 to 100. Default: 10. */
  passes?: number;
  /** Aborting rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  /** Called every few milliseconds, and at the end, with the trials finished so far. */
  onProgress?: (progress: { fraction: number; trials: number; failures: number }) => void;
}

/** What a decoder did, counted. Decoders that agree in their results differ here. */
export interface DecoderWork {
  /** Counters of unsatisfied checks that were computed and looked at. */
  counters: number;
  /** Syndromes computed from the whole word. */
  syndromes: number;
  /** Columns added to a syndrome. */
  updates: number;
  /** Comparisons of the syndrome with zero. */
  zeroTests: number;
}

/** A row of the paper's Table VIII. A figure that we could not read is null. */
export interface PaperFigures {
  meanMilliseconds: number | null;
  failureRate: number | null;
  meanIterations: number | null;
}

/** What adds up when ranges of trials are joined. */
export interface DecoderTotals {
  trials: number;
  failures: number;
  /** The number of the first trial that failed, to give to `traceDecoder` as `firstTrial`. */
  firstFailure: number | null;
  /** The passes of all trials, with those of failed attempts. */
  iterations: number;
  /** The time spent decoding, without the drawing of keys and errors. */
  milliseconds: number;
  work: DecoderWork;
}

export interface DecoderMeasurement extends DecoderTotals {
  failureRate: number;
  /** The exact (Clopper-Pearson) 95% confidence interval of the failure rate. */
  failureInterval: [low: number, high: number];
  meanIterations: number;
  meanMilliseconds: number;
  /** Null unless Table VIII has this decoder, size and weight, with these thresholds and passes. */
  paper: PaperFigures | null;
}

/** Positions run from 0 to 2r - 1, and lists of them ascend. */
export interface DecoderPass {
  /** Starts at 1. Each attempt starts again from the received word. */
  attempt: number;
  threshold: number;
  /** The bits that are wrong as the pass begins. */
  errors: number[];
  syndromeWeight: number;
  /** Each bit's unsatisfied checks at the moment when the decoder came to it. */
  counters: NewBytes;
  /** The bits whose counter reached the threshold. Those that are not in `errors` were right before. */
  flips: number[];
  syndromeWeightAfter: number;
}

export interface DecoderTrace {
  /** Bit j of block b takes part in the checks (j + h) mod r, for each h in `key[b]`. */
  key: [number[], number[]];
  /** The bits that were wrong in the received word. */
  errors: number[];
  passes: DecoderPass[];
  /** Whether the decoder found exactly those errors. */
  decoded: boolean;
  work: DecoderWork;
}
