// The joint Classic McEliece design, in the paper's two configurations.
import { CLASSIC_SIZES, type ClassicCode } from '../../../api/classic/sizes.ts';
import type { Model } from '../../design.ts';
import type { Paper, Size } from '../../types.ts';
import { signals } from './signals.ts';

export const TOY_CODE: ClassicCode = { m: 8, n: 128, t: 4 };

/** The control's states in their order, with the decoder's steps in place of the last. */
const phases = [
  ...['expand', 'goppa', 'evaluate', 'sort', 'support', 'left', 'check', 'right', 'finish'],
  ...['draw', 'fixedWeight', 'encode', 'confirm', 'session'],
  ...['syndrome', 'locator', 'fft', 'roots', 'reencrypt'],
];

const paper = (luts: number, blockRams: number, cycles: [number, number, number]): Paper => ({
  title: 'Complete and Improved FPGA Implementation of Classic McEliece',
  luts,
  blockRams,
  cycles: {
    keygen: {
      total: cycles[0],
      note: "The paper's total is a mean: one attempt that succeeds, and 2.4 that fail the check.",
    },
    encapsulate: { total: cycles[1], note: "The paper's total has one FixedWeight attempt." },
    decapsulate: { total: cycles[2], note: "The paper's design expands the key in every call." },
  },
});

type Widths = Record<'S' | 'Slices' | 'SyndromeLanes' | 'LocatorLanes', number>;

function configuration(name: string, paper: Paper, widths: Record<Size, Widths>): Model[] {
  return (['full', 'toy'] as const).map((size) => {
    const { m, n, t } = size === 'toy' ? TOY_CODE : CLASSIC_SIZES.mceliece348864;
    const parameters = { M: m, N: n, T: t, ...widths[size] };
    return { core: `mceliece348864-${name}`, size, top: 'classic_kem', parameters, phases, signals, paper };
  });
}

export const models: Model[] = [
  ...configuration('light', paper(23_890, 138.5, [8_880_000, 130_000, 170_000]), {
    full: { S: 16, Slices: 32, SyndromeLanes: 4, LocatorLanes: 2 },
    toy: { S: 8, Slices: 16, SyndromeLanes: 2, LocatorLanes: 1 },
  }),
  ...configuration('fast', paper(40_018, 177.5, [970_000, 35_000, 100_200]), {
    full: { S: 64, Slices: 32, SyndromeLanes: 32, LocatorLanes: 4 },
    toy: { S: 16, Slices: 32, SyndromeLanes: 2, LocatorLanes: 1 },
  }),
];
