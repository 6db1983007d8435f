import { CLASSIC_SIZES, type ClassicCode } from '../../../ts/api/classic/sizes.ts';
import type { ModuleSpec } from '../modules.ts';

export const classicModule = (name: string, { m, n, t }: ClassicCode): ModuleSpec => ({
  name,
  sources: [
    'common/keccak.c',
    'common/shake256.c',
    'common/sort.c',
    'common/tiles.c',
    'goppa',
    'goppa/classic',
  ],
  defines: { GOPPA_M: m, GOPPA_N: n, GOPPA_T: t },
  stackBytes: 10_240,
});

export const modules = Object.entries(CLASSIC_SIZES).map(([name, code]) => classicModule(name, code));
