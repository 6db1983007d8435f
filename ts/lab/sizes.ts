import { PAPER_SIZES } from '../api/mdpc/sizes.ts';

/** The paper's codes, by block size. Gallager's recursion at weight t gives the thresholds; the last repeats. */
export const LAB_SIZES = {
  4801: { code: PAPER_SIZES.mdpc4801, thresholds: [28, 26, 24, 23] },
  9857: { code: PAPER_SIZES.mdpc9857, thresholds: [44, 42, 40, 37, 36] },
  32771: { code: PAPER_SIZES.mdpc32771, thresholds: [81, 78, 73, 69] },
} as const;
