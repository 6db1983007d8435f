import { LAB_SIZES } from '../../../ts/lab/sizes.ts';
import type { ModuleSpec } from '../modules.ts';

export const modules: ModuleSpec[] = Object.values(LAB_SIZES).map(({ code: { r, d } }) => ({
  name: `lab${r}`,
  sources: ['common/keccak.c', 'common/shake256.c', 'mdpc/lab'],
  defines: { LAB_R: r, LAB_D: d },
  stackBytes: 16_384,
  unroll: true,
}));
