// The eight decoders of "Implementing QC-MDPC McEliece Encryption", section 3.3. They take variable time.
import { type LabInstance, UPDATES } from '../runtime/lab-instance.ts';
import type { DecoderName } from './types.ts';

interface Decoder {
  /** A pass flips at the largest counter less a margin, or at a threshold from a list. */
  threshold: 'largest' | 'listed';
  update: keyof typeof UPDATES;
  /** Each further attempt raises the thresholds by one. */
  attempts: number;
}

const FIRST_MARGIN = 5;

export const DECODERS: Readonly<Record<DecoderName, Decoder>> = {
  A: { threshold: 'largest', update: 'recompute', attempts: 6 },
  B: { threshold: 'listed', update: 'recompute', attempts: 1 },
  C1: { threshold: 'largest', update: 'deferred', attempts: 6 },
  C2: { threshold: 'largest', update: 'direct', attempts: 6 },
  C3: { threshold: 'largest', update: 'directAndStop', attempts: 6 },
  D1: { threshold: 'listed', update: 'direct', attempts: 1 },
  D2: { threshold: 'listed', update: 'direct', attempts: 6 },
  D3: { threshold: 'listed', update: 'directAndStop', attempts: 6 },
};

export interface Schedule {
  decoder: DecoderName;
  thresholds: readonly number[];
  passes: number;
}

/** Decodes the word that the module has drawn, and pauses after each pass. */
export function* decode(
  { exports: lab }: LabInstance,
  { decoder, thresholds, passes }: Schedule,
  beforePass?: () => void,
): Generator<{ attempt: number; threshold: number }, void> {
  const { threshold: rule, update, attempts } = DECODERS[decoder];
  lab.start();
  if (lab.syndrome_is_zero()) return;
  for (let raise = 0; raise < attempts; raise++) {
    if (raise > 0) lab.restart();
    for (let pass = 0; pass < passes; pass++) {
      beforePass?.();
      const base =
        rule === 'largest'
          ? lab.largest_counter() - FIRST_MARGIN
          : (thresholds[Math.min(pass, thresholds.length - 1)] as number);
      // A bit with no unsatisfied check is never flipped.
      const threshold = Math.max(1, base + raise);
      lab.pass(threshold, UPDATES[update]);
      yield { attempt: raise + 1, threshold };
      if (lab.syndrome_is_zero()) return;
    }
  }
}
