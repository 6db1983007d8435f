// The software that the toy Classic McEliece cores are compared with.
import { TOY_CODE } from '../../../ts/hw/cores/classic/models.ts';
import { classicModule } from './classic.ts';

export const modules = [classicModule('mceliece1284', TOY_CODE)];
