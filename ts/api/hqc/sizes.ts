import { knownLengths } from '../lookalike.ts';
import type { Kem, KnownLength } from '../types.ts';

/** Each is one module. wasm-src/hqc/params.h says what the numbers mean. */
export const HQC_SIZES = {
  hqc1v51: { level: 1, n: 17669, keyWeight: 67, noiseWeight: 76, messageBytes: 16, symbols: 46, copies: 3 },
  hqc3v51: { level: 3, n: 35851, keyWeight: 101, noiseWeight: 114, messageBytes: 24, symbols: 56, copies: 5 },
  hqc5v51: { level: 5, n: 57637, keyWeight: 132, noiseWeight: 150, messageBytes: 32, symbols: 90, copies: 5 },
} as const;

export type HqcName = keyof typeof HQC_SIZES;
export const SALT_BYTES = 16;

export const hqcNames = (): HqcName[] => Object.keys(HQC_SIZES) as HqcName[];

export function hqcLengths(name: HqcName): Kem['lengths'] {
  const { n, symbols, copies } = HQC_SIZES[name];
  const element = Math.ceil(n / 8);
  const cipherText = element + 16 * symbols * copies + SALT_BYTES;
  return { seed: 32, publicKey: 32 + element, secretKey: 32, cipherText, sharedSecret: 32 };
}

/** What a length gives away of earlier revisions. Version 5.0's public keys and ciphertexts give nothing. */
export function earlierRevisions(name: HqcName): KnownLength[] {
  const { level, messageBytes } = HQC_SIZES[name];
  const { publicKey, cipherText } = hqcLengths(name);
  const lengths: KnownLength[] = [
    [publicKey + 64 + messageBytes, 'secretKey', 'secret key of version 5.0 (2025)'],
    [publicKey + 8, 'publicKey', 'public key of round 3 or 4 (2020 to 2024)'],
    [publicKey + 48 + messageBytes, 'secretKey', 'secret key of round 4 (2023 and 2024)'],
    [publicKey + 48, 'secretKey', 'secret key of round 3 (2020)'],
    [cipherText + 48, 'cipherText', 'ciphertext of round 3 (2020)'],
  ];
  return lengths.map(([length, kind, what]) => [
    length,
    kind,
    `an HQC-${level} ${what}, a revision that version 5.1 cannot use`,
  ]);
}

export const hqcLookalikes = (): KnownLength[] =>
  hqcNames().flatMap((name) => [
    ...knownLengths({ name, lengths: hqcLengths(name) }),
    ...earlierRevisions(name),
  ]);
