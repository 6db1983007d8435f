import { PAPER_PASSES, type Settings } from './settings.ts';
import { LAB_SIZES } from './sizes.ts';
import type { DecoderName, PaperFigures } from './types.ts';

/**
 * Table VIII of "Implementing QC-MDPC McEliece Encryption": r = 4801 and t = 84 to 90, ten million trials to a
 * cell, on an Opteron 6276. A null stands where our copy of the table is illegible.
 */
const TABLE: Record<DecoderName, Record<keyof PaperFigures, (number | null)[]>> = {
  A: {
    meanMilliseconds: [32.15, 33.26, 34.16, 34.56, 34.9, 36.47, 38.44],
    failureRate: [0, 0.000001, 0.0000058, 0.0000196, 0.0000794, 0.000276, 0.0008348],
    meanIterations: [5.2922, 5.4027, 5.5234, 5.6792, 5.8728, 6.1311, 6.4876],
  },
  B: {
    meanMilliseconds: [15.41, 15.93, 16.67, 17.67, 19.07, 21.47, 23.36],
    failureRate: [0.0002957, 0.0012654, 0.0046348, 0.0138536, 0.0360551, 0.0798088, 0.1534663],
    meanIterations: [3.0936, 3.1854, 3.3343, 3.5515, 3.879, 4.3542, 5.0191],
  },
  C1: {
    meanMilliseconds: [25.89, 26.79, 27.62, 28.46, 28.76, 29.65, 31.55],
    failureRate: [0.0000002, 0.0000008, 0.000006, 0.0000282, 0.0000798, 0.0002744, 0.0008442],
    meanIterations: [5.2961, 5.4014, 5.525, 5.6822, 5.873, 6.1354, 6.4895],
  },
  C2: {
    meanMilliseconds: [16.03, 16.6, 16.9, 17.47, 18.01, 18.88, 19.96],
    failureRate: [0, 0, 0, 0, 0.0000002, 0.0000026, 0.0000098],
    meanIterations: [3.378, 3.4254, 3.4864, 3.5648, 3.6726, 3.8301, 4.0596],
  },
  C3: {
    meanMilliseconds: [14.83, 15.42, 15.74, 16.26, 16.77, 17.65, 18.9],
    failureRate: [0, 0, 0, 0.0000004, null, 0.000002, 0.0000096],
    meanIterations: [3.3776, 3.4263, 3.4871, 3.5656, 3.6736, 3.8308, 4.0602],
  },
  D1: {
    meanMilliseconds: [8.02, 8.32, 8.65, 8.99, 9.34, 9.7, 10.09],
    failureRate: [0.0000037, 0.000018, 0.0000579, 0.0001879, 0.0005487, 0.0014897, 0.0036869],
    meanIterations: [2.4019, 2.4985, 2.5975, 2.6965, 2.7928, 2.8914, 2.9992],
  },
  D2: {
    meanMilliseconds: [8.79, null, null, null, 10.07, 10.32, null],
    failureRate: [0, 0, 0, 0, 0, 0, null],
    meanIterations: [2.4021, null, null, null, 2.7938, 2.895, null],
  },
  D3: {
    meanMilliseconds: [8.1, 8.17, 8.47, 8.71, 9.06, null, null],
    failureRate: [0, 0, 0, 0, 0, 0, 0],
    meanIterations: [2.4021, 2.4975, 2.5964, null, null, null, null],
  },
};

export function paperFigures({ r, decoder, errors, thresholds, passes }: Settings): PaperFigures | null {
  const paper = LAB_SIZES[4801];
  const { meanMilliseconds, failureRate, meanIterations } = TABLE[decoder];
  const row = errors - paper.code.t;
  const isSameDecoder = r === 4801 && passes === PAPER_PASSES && `${thresholds}` === `${paper.thresholds}`;
  if (!isSameDecoder || !(row in failureRate)) return null;
  return {
    meanMilliseconds: meanMilliseconds[row] ?? null,
    failureRate: failureRate[row] ?? null,
    meanIterations: meanIterations[row] ?? null,
  };
}
