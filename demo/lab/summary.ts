// Boils a pass down to what the charts show. A trace has a counter for each of up to 65,542 bits.
import type { DecoderPass } from 'codekem/mdpc';

/** Bits that lie in one slice of the word, and have one counter, share a mark. */
export const SLICES = 240;

/** `fixed` bits were wrong and are flipped, `missed` ones stay wrong, and `broken` ones were right. */
export type Fate = 'fixed' | 'missed' | 'broken';

export interface PassSummary
  extends Pick<DecoderPass, 'attempt' | 'threshold' | 'syndromeWeight' | 'syndromeWeightAfter'>,
    Record<Fate, number> {
  /** How many right bits, and how many wrong ones, have each value of the counter. */
  right: number[];
  wrong: number[];
  /** Each mark is `counter * SLICES + slice`. */
  marks: Record<Fate, Uint16Array>;
  /** The least and the largest counter of the bits that are rightly left alone, in each slice. */
  lowest: number[];
  highest: number[];
}

export function summarize(pass: DecoderPass, columnWeight: number): PassSummary {
  const { attempt, threshold, syndromeWeight, syndromeWeightAfter, counters } = pass;
  const [errors, flips] = [new Set(pass.errors), new Set(pass.flips)];
  const right = new Array<number>(columnWeight + 1).fill(0);
  const wrong = [...right];
  const lowest = new Array<number>(SLICES).fill(threshold);
  const highest = new Array<number>(SLICES).fill(0);
  const marks: Record<Fate, number[]> = { fixed: [], missed: [], broken: [] };

  counters.forEach((counter, position) => {
    const slice = Math.floor((position * SLICES) / counters.length);
    const isWrong = errors.has(position);
    const histogram = isWrong ? wrong : right;
    histogram[counter] = (histogram[counter] as number) + 1;
    if (flips.has(position)) marks[isWrong ? 'fixed' : 'broken'].push(counter * SLICES + slice);
    else if (isWrong) marks.missed.push(counter * SLICES + slice);
    else {
      lowest[slice] = Math.min(lowest[slice] as number, counter);
      highest[slice] = Math.max(highest[slice] as number, counter);
    }
  });

  const distinct = (fate: Fate) => Uint16Array.from(new Set(marks[fate]));
  return {
    attempt,
    threshold,
    syndromeWeight,
    syndromeWeightAfter,
    right,
    wrong,
    lowest,
    highest,
    fixed: marks.fixed.length,
    missed: marks.missed.length,
    broken: marks.broken.length,
    marks: { fixed: distinct('fixed'), missed: distinct('missed'), broken: distinct('broken') },
  };
}
