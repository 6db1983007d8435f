import { classicLayout, classicSecretKey } from '../classic/sizes.ts';
import { lengthOf } from '../layout.ts';
import { knownLengths } from '../lookalike.ts';
import type { Kem, KnownLength } from '../types.ts';

/** A Goppa code of length n over GF(2^m) that corrects t errors, and what the two schemes need with it. */
export interface Size {
  readonly m: number;
  readonly n: number;
  readonly t: number;
  /** McEliece's scrambler comes from a PRESENT key of 10 bytes, or a SHAKE256 seed of 32. */
  readonly scramblerSeed: 10 | 32;
  /** The fewest and the most bits that Niederreiter's constant-weight encoder reads. */
  readonly encoderBits: readonly [fewest: number, most: number];
}

/** Each size is two modules, because the keys of the two schemes differ. */
export const GOPPA_SIZES = {
  1024: { m: 10, n: 1024, t: 38, scramblerSeed: 10, encoderBits: [196, 298] },
  2048: { m: 11, n: 2048, t: 27, scramblerSeed: 10, encoderBits: [179, 268] },
  2960: { m: 12, n: 2960, t: 56, scramblerSeed: 32, encoderBits: [343, 520] },
  6624: { m: 13, n: 6624, t: 115, scramblerSeed: 32, encoderBits: [723, 1089] },
} as const satisfies Record<number, Size>;

/** Small enough to watch in the simulator. wasm-src/goppa/params.h has its polynomials. */
export const TOY_SIZE: Size = { m: 8, n: 128, t: 4, scramblerSeed: 10, encoderBits: [21, 29] };

export const dimension = ({ m, n, t }: Size): number => n - m * t;

export function mcElieceSecretKey(size: Size) {
  const { seed, goppa, support } = classicSecretKey(size);
  return { seed, scrambler: size.scramblerSeed, goppa, support, permutation: support, fallback: 32 };
}

export function mcElieceLengths(size: Size): Kem['lengths'] {
  return {
    seed: 32,
    publicKey: (dimension(size) * size.n) / 8,
    secretKey: lengthOf(mcElieceSecretKey(size)),
    cipherText: size.n / 8,
    sharedSecret: 32,
  };
}

/** Niederreiter's message is what the encoder always reads, and its padding covers all that it may read. */
export function streamBytes({ encoderBits: [fewest, most] }: Size): { message: number; padding: number } {
  const message = Math.floor(fewest / 8);
  return { message, padding: Math.ceil(most / 8) - message };
}

/** The layouts are those of Classic McEliece. */
export function niederreiterLengths(size: Size): Kem['lengths'] {
  return classicLayout(size, false);
}

/** What the objects of all eight sets measure. */
export function goppaLookalikes(): KnownLength[] {
  return Object.values(GOPPA_SIZES).flatMap((size) => [
    ...knownLengths({ name: `goppaMcEliece${size.n}`, lengths: mcElieceLengths(size) }),
    ...knownLengths({ name: `goppaNiederreiter${size.n}`, lengths: niederreiterLengths(size) }),
  ]);
}
