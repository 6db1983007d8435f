// The software beside the toy QC-MDPC cores.
import { TOY_CODE } from '../../../ts/hw/cores/mdpc/models.ts';
import type { ModuleSpec } from '../modules.ts';
import { paperModule } from './mdpc.ts';

export const modules: ModuleSpec[] = [paperModule(`mdpc${TOY_CODE.r}`, TOY_CODE)];
