import { HQC_SIZES } from '../../../ts/api/hqc/sizes.ts';
import type { ModuleSpec } from '../modules.ts';

export const modules: ModuleSpec[] = Object.entries(HQC_SIZES).map(([name, size]) => ({
  name,
  sources: [
    'common/keccak.c',
    'common/shake256.c',
    'common/shake256_pair.c',
    'common/fft',
    'common/ring/element.c',
    'common/ring/sample.c',
    'common/ring/scatter.c',
    'hqc',
  ],
  defines: {
    RING_BITS: size.n,
    SAMPLE_RANGE: size.n,
    HQC_KEY_WEIGHT: size.keyWeight,
    HQC_NOISE_WEIGHT: size.noiseWeight,
    HQC_MESSAGE_BYTES: size.messageBytes,
    HQC_SYMBOLS: size.symbols,
    HQC_COPIES: size.copies,
  },
  stackBytes: 4096 + 10 * 16 * Math.ceil(size.n / 128),
}));
