// The five cores of "Implementing QC-MDPC McEliece Encryption".
import { type Code, PAPER_SIZES } from '../../../api/mdpc/sizes.ts';
import type { Model } from '../../design.ts';
import type { Size } from '../../types.ts';
import * as signals from './signals.ts';

/** Like the real code, it ends in a word that is nearly empty, and most words take two or three passes. */
export const TOY_CODE = { r: 131, d: 9, t: 3 } as const;

export const CODES: Record<Size, Code> = { full: PAPER_SIZES.mdpc4801, toy: TOY_CODE };
export const THRESHOLDS = { full: [28, 26, 24, 23], toy: [9, 8, 7, 6] };

const title = 'Implementing QC-MDPC McEliece Encryption';
const note = "The paper's total is for the mean of 2.4 passes.";

function modelsAt(size: Size): Model[] {
  const { r: R, d: D, t: T } = CODES[size];
  const thresholds = Object.fromEntries(THRESHOLDS[size].map((value, i) => [`Threshold${i + 1}`, value]));
  const encoder = { size, parameters: { R }, phases: ['encode'] };
  const fastDecoder = (Trees: number) => ({
    size,
    top: 'mdpc_decoder',
    parameters: { R, D, T, Trees, ...thresholds },
    phases: ['syndrome', 'check', 'fill', 'pass'],
  });
  return [
    {
      core: 'mdpc-encoder',
      ...encoder,
      top: 'mdpc_encoder',
      signals: signals.encoder,
      paper: {
        title,
        luts: 9201,
        blockRams: 0,
        cycles: { encrypt: { total: 4801, phases: { encode: 4801 } } },
      },
    },
    {
      core: 'mdpc-decoder-iterative',
      ...fastDecoder(1),
      signals: signals.iterativeDecoder,
      paper: {
        title,
        luts: 36_502,
        blockRams: 0,
        cycles: { decrypt: { total: 27_919, phases: { syndrome: 4801, check: 2, pass: 9622 }, note } },
      },
    },
    {
      core: 'mdpc-decoder-parallel',
      ...fastDecoder(2),
      signals: signals.parallelDecoder,
      paper: {
        title,
        luts: 42_274,
        blockRams: 0,
        cycles: { decrypt: { total: 16_363, phases: { syndrome: 4801, check: 2, pass: 4811 }, note } },
      },
    },
    {
      core: 'mdpc-light-encoder',
      ...encoder,
      top: 'mdpc_light_encoder',
      signals: signals.lightEncoder,
      paper: {
        title,
        luts: 224,
        blockRams: 1,
        cycles: { encrypt: { total: 735_158, phases: { encode: 735_158 } } },
      },
    },
    {
      core: 'mdpc-light-decoder',
      size,
      top: 'mdpc_light_decoder',
      parameters: { R, D, T, ...thresholds },
      phases: ['syndrome', 'check', 'pass'],
      signals: signals.lightDecoder,
      paper: {
        title,
        luts: 568,
        blockRams: 3,
        cycles: {
          decrypt: { total: 4_273_832, phases: { syndrome: 734_855, check: 151, pass: 1_474_360 }, note },
        },
      },
    },
  ];
}

export const models: Model[] = [...modelsAt('full'), ...modelsAt('toy')];
