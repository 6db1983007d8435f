import { BIKE_SIZES, type Code, PAPER_SIZES } from '../../../ts/api/mdpc/sizes.ts';
import type { ModuleSpec } from '../modules.ts';

const SHARED = ['common/keccak.c', 'common/shake256.c', 'common/fft', 'common/ring', 'mdpc'];

/** `blocks` is what the deepest call keeps on the stack, in ring elements. A spectrum is two or three. */
function moduleFor(name: string, code: Code, sources: string[], blocks: number, defines = {}): ModuleSpec {
  return {
    name,
    sources: [...SHARED, ...sources],
    defines: { RING_BITS: code.r, SAMPLE_RANGE: 2 * code.r, MDPC_D: code.d, MDPC_T: code.t, ...defines },
    stackBytes: 11_264 + blocks * 16 * Math.ceil(code.r / 128),
    // The larger rings have long loops already, and less room under the limit on a bundle's size.
    unroll: code.r < 16_384,
  };
}

/**
 * The papers' schemes on any code with a prime r. `constants` is for a size that has no row in
 * wasm-src/mdpc/paper/params.h.
 */
export function paperModule(name: string, code: Code, constants = {}): ModuleSpec {
  const SHA2_BITS = code === PAPER_SIZES.mdpc32771 ? 512 : 256;
  return moduleFor(name, code, ['common/sha2.c', 'mdpc/paper'], 24, { SHA2_BITS, ...constants });
}

export const modules: ModuleSpec[] = [
  ...Object.entries(PAPER_SIZES).map(([name, code]) => paperModule(name, code)),
  ...Object.entries(BIKE_SIZES).map(([name, code]) =>
    moduleFor(name, code, ['common/shake256_pair.c', 'mdpc/bike'], 29),
  ),
];
