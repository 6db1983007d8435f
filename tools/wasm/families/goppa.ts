import { dimension, GOPPA_SIZES, type Size, streamBytes, TOY_SIZE } from '../../../ts/api/goppa/sizes.ts';
import type { ModuleSpec } from '../modules.ts';

const SHARED = [
  'common/keccak.c',
  'common/shake256.c',
  'common/sort.c',
  'common/tiles.c',
  'goppa',
  'goppa/textbook',
];

export { TOY_SIZE };

export const codeDefines = ({ m, n, t }: Size) => ({ GOPPA_M: m, GOPPA_N: n, GOPPA_T: t });

export function mcElieceModule(size: Size): ModuleSpec {
  return {
    name: `goppaMcEliece${size.n}`,
    sources: [...SHARED, 'goppa/textbook/mceliece'],
    defines: {
      ...codeDefines(size),
      TALLEST_MATRIX: Math.max(dimension(size), size.m * size.t),
      SCRAMBLER_SEED_BYTES: size.scramblerSeed,
    },
    stackBytes: 12_288,
  };
}

export function niederreiterModule(size: Size): ModuleSpec {
  const { message, padding } = streamBytes(size);
  return {
    name: `goppaNiederreiter${size.n}`,
    sources: [...SHARED, 'goppa/classic', 'goppa/textbook/niederreiter'],
    defines: { ...codeDefines(size), MESSAGE_BYTES: message, PADDING_BYTES: padding },
    stackBytes: 10_240,
  };
}

export const modules: ModuleSpec[] = Object.values(GOPPA_SIZES).flatMap((size) => [
  mcElieceModule(size),
  niederreiterModule(size),
]);
