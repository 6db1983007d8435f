// The software that the MicroEliece cores are checked against at their toy size.
import type { ModuleSpec } from '../modules.ts';
import { mcElieceModule, TOY_SIZE } from './goppa.ts';

export const modules: ModuleSpec[] = [mcElieceModule(TOY_SIZE)];
