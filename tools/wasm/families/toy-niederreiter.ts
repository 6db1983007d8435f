// What the Goppa cores need beside the KEMs that ship: the toy Niederreiter, and the layout of a secret code.
import { GOPPA_SIZES, type Size } from '../../../ts/api/goppa/sizes.ts';
import type { ModuleSpec } from '../modules.ts';
import { codeDefines, niederreiterModule, TOY_SIZE } from './goppa.ts';

const layoutModule = (size: Size): ModuleSpec => ({
  name: `goppaLayout${size.n}`,
  sources: ['goppa/benes.c', 'goppa/gf.c', 'goppa/textbook', 'goppa/textbook/layout'],
  defines: codeDefines(size),
  stackBytes: 10_240,
});

export const modules: ModuleSpec[] = [
  niederreiterModule(TOY_SIZE),
  layoutModule(TOY_SIZE),
  layoutModule(GOPPA_SIZES[2048]),
];
