import { lengthOf } from '../layout.ts';
import type { Kem, KnownLength } from '../types.ts';

/** The code of each size: length n over GF(2^m), correcting t errors. Each is one module. */
export const CLASSIC_SIZES = {
  mceliece348864: { m: 12, n: 3488, t: 64 },
  mceliece460896: { m: 13, n: 4608, t: 96 },
  mceliece6688128: { m: 13, n: 6688, t: 128 },
  mceliece6960119: { m: 13, n: 6960, t: 119 },
  mceliece8192128: { m: 13, n: 8192, t: 128 },
} as const;

export type ClassicSize = keyof typeof CLASSIC_SIZES;
export type ClassicCode = Readonly<Record<'m' | 'n' | 't', number>>;

export function classicLengths(size: ClassicSize, confirmed: boolean): Kem['lengths'] {
  return classicLayout(CLASSIC_SIZES[size], confirmed);
}

/** The specification's (δ, c, g, α, s). The support α is stored as the control bits of a Beneš network. */
export function classicSecretKey({ m, n, t }: ClassicCode) {
  return { seed: 32, pivots: 8, goppa: 2 * t, support: (2 * m - 1) * 2 ** (m - 4), fallback: n / 8 };
}

/** The lengths of Classic McEliece's byte layouts, for any code. */
export function classicLayout(code: ClassicCode, confirmed: boolean): Kem['lengths'] {
  const { m, n, t } = code;
  return {
    seed: 32,
    publicKey: m * t * Math.ceil((n - m * t) / 8),
    secretKey: lengthOf(classicSecretKey(code)),
    cipherText: Math.ceil((m * t) / 8) + (confirmed ? 32 : 0),
    sharedSecret: 32,
  };
}

/** What other Classic McEliece objects measure, today's and those of earlier rounds. */
export function classicLookalikes(): KnownLength[] {
  return (Object.keys(CLASSIC_SIZES) as ClassicSize[]).flatMap((size): KnownLength[] => {
    const { publicKey, secretKey, cipherText } = classicLengths(size, false);
    return [
      [publicKey, 'publicKey', `a ${size} public key`],
      [secretKey, 'secretKey', `a ${size} secret key`],
      [secretKey - 40, 'secretKey', `a ${size} secret key in the old format of round 2`],
      [cipherText, 'cipherText', `a ${size} ciphertext`],
      [cipherText + 32, 'cipherText', `a ${size}pc ciphertext (round 3 called that set ${size})`],
    ];
  });
}
