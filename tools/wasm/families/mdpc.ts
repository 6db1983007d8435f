import { BIKE_SIZES, type Code, PAPER_SIZES } from '../../../ts/api/mdpc/sizes.ts';
import type { ModuleSpec } from '../modules.ts';

const SHARED = ['common/keccak.c', 'common/shake256.c', 'common/tiles.c', 'common/ring', 'mdpc'];

/** `blocks` is how many ring elements the deepest call keeps on the stack. */
function moduleFor(name: string, code: Code, sources: string[], blocks: number, defines: object): ModuleSpec {
  return {
    name,
    sources: [...SHARED, ...sources],
    defines: { RING_BITS: code.r, MDPC_D: code.d, MDPC_T: code.t, ...defines },
    stackBytes: 4096 + blocks * 16 * Math.ceil(code.r / 128),
    unroll: true,
  };
}

/** The decoder of wasm-src/mdpc/paper/decode.h, and the hybrid scheme's number and hash. */
export interface PaperTuning {
  slope: number;
  offset: number;
  /** The lowest threshold. By default it is 2 above a majority of a bit's checks. */
  floor?: number;
  bonus: number;
  passes: number;
  id: number;
  hashBits: 256 | 512;
}

/** The papers' schemes on any code with a prime r, so also on one small enough to watch. */
export function paperModule(name: string, code: Code, tuning: PaperTuning): ModuleSpec {
  return moduleFor(name, code, ['common/sha2.c', 'mdpc/paper'], 20, {
    DECODER_SLOPE: tuning.slope,
    DECODER_OFFSET: tuning.offset,
    DECODER_FLOOR: tuning.floor ?? (code.d + 1) / 2 + 2,
    DECODER_BONUS: tuning.bonus,
    DECODER_PASSES: tuning.passes,
    HYBRID_ID: tuning.id,
    SHA2_BITS: tuning.hashBits,
  });
}

const TUNINGS: Record<keyof typeof PAPER_SIZES, PaperTuning> = {
  mdpc4801: { slope: 594, offset: 773_166, bonus: 8, passes: 12, id: 1, hashBits: 256 },
  mdpc9857: { slope: 423, offset: 1_166_790, bonus: 11, passes: 16, id: 2, hashBits: 256 },
  mdpc32771: { slope: 253, offset: 1_681_521, bonus: 15, passes: 12, id: 3, hashBits: 512 },
};

const THRESHOLDS: Record<keyof typeof BIKE_SIZES, object> = {
  bike1v51: { BIKE_SLOPE: 697_220, BIKE_OFFSET: 1_353_000_000 },
  bike3v51: { BIKE_SLOPE: 526_500, BIKE_OFFSET: 1_525_880_000 },
  bike5v51: { BIKE_SLOPE: 402_312, BIKE_OFFSET: 1_787_850_000 },
};

const names = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table)[];

export const modules: ModuleSpec[] = [
  ...names(PAPER_SIZES).map((name) => paperModule(name, PAPER_SIZES[name], TUNINGS[name])),
  ...names(BIKE_SIZES).map((name) => moduleFor(name, BIKE_SIZES[name], ['mdpc/bike'], 22, THRESHOLDS[name])),
];
