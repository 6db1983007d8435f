// The software beside the toy QC-MDPC cores.
import { TOY_CODE } from '../../../ts/hw/cores/mdpc/models.ts';
import type { ModuleSpec } from '../modules.ts';
import { paperModule } from './mdpc.ts';

// The threshold is a fifth of the syndrome's weight, plus 3. With the usual floor, 7 of a bit's 9 checks, about
// one word in twenty would not decode.
const tuning = {
  slope: 13_108,
  offset: 196_608,
  floor: 5,
  bonus: 1,
  passes: 12,
  id: 0,
  hashBits: 256,
} as const;

export const modules: ModuleSpec[] = [paperModule(`mdpc${TOY_CODE.r}`, TOY_CODE, tuning)];
