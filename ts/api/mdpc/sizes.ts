import { lengthOf } from '../layout.ts';
import type { Kem, KnownLength } from '../types.ts';

/** A code has two blocks of r bits, each with d ones to a row, and corrects t errors. Each is one module. */
export interface Code {
  readonly r: number;
  readonly d: number;
  readonly t: number;
}

/** The codes of the two papers. */
export const PAPER_SIZES = {
  mdpc4801: { r: 4801, d: 45, t: 84 },
  mdpc9857: { r: 9857, d: 71, t: 134 },
  mdpc32771: { r: 32771, d: 137, t: 264 },
} as const;

export const BIKE_SIZES = {
  bike1v51: { r: 12323, d: 71, t: 134 },
  bike3v51: { r: 24659, d: 103, t: 199 },
  bike5v51: { r: 40973, d: 137, t: 264 },
} as const;

/** A scheme's position here is the module's `variant`. */
export const PAPER_SCHEMES = ['McEliece', 'Niederreiter'] as const;
export type PaperScheme = (typeof PAPER_SCHEMES)[number];

export const blockBytes = ({ r }: Code): number => Math.ceil(r / 8);

/** Each block is the positions of its ones, in 16 bits each. */
export const paperSecretKey = ({ d }: Code) => ({ h0: 2 * d, h1: 2 * d, fallback: 32 });

export function paperLengths(code: Code, scheme: PaperScheme): Kem['lengths'] {
  const block = blockBytes(code);
  const cipherText = scheme === 'McEliece' ? 2 * block : block;
  return {
    seed: 32,
    publicKey: block,
    secretKey: lengthOf(paperSecretKey(code)),
    cipherText,
    sharedSecret: 32,
  };
}

export function bikeLengths(code: Code): Kem['lengths'] {
  const block = blockBytes(code);
  return { seed: 64, publicKey: block, secretKey: 2 * block + 32, cipherText: block + 32, sharedSecret: 32 };
}

/** What the objects of the other sets measure, and liboqs's longer BIKE secret keys. */
export function mdpcLookalikes(): KnownLength[] {
  const papers = Object.values(PAPER_SIZES).flatMap((code): KnownLength[] => {
    const { publicKey, secretKey, cipherText } = paperLengths(code, 'McEliece');
    return [
      [publicKey, 'publicKey', `a QC-MDPC public key for r = ${code.r}`],
      [secretKey, 'secretKey', `a QC-MDPC secret key for r = ${code.r}`],
      [cipherText, 'cipherText', `an mdpcMcEliece${code.r} ciphertext`],
      [publicKey, 'cipherText', `an mdpcNiederreiter${code.r} ciphertext`],
    ];
  });
  const bikes = Object.entries(BIKE_SIZES).flatMap(([name, code]): KnownLength[] => {
    const { publicKey, secretKey, cipherText } = bikeLengths(code);
    const [start, end] = [8 * code.d, 8 * code.d + 2 * publicKey];
    const conversion = `keep its bytes ${start} to ${end - 1} and its last 32`;
    return [
      [publicKey, 'publicKey', `a ${name} public key`],
      [secretKey, 'secretKey', `a ${name} secret key`],
      [end + publicKey + 32, 'secretKey', `a ${name} secret key in liboqs's layout; ${conversion}`],
      [cipherText, 'cipherText', `a ${name} ciphertext`],
    ];
  });
  return [...papers, ...bikes];
}
