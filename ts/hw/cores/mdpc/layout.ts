// How the host lays out a key, given the positions of its ones.
import type { Code } from '../../../api/mdpc/sizes.ts';

export type Layout = (ones: readonly number[], code: Code) => Uint8Array;

const wordsOf = ({ r }: Code): number => Math.ceil(r / 32);

/** Whole words, with coefficient i at bit i. */
export const dense: Layout = (ones, code) => {
  const bytes = new Uint8Array(4 * wordsOf(code));
  for (const one of ones) bytes[one >> 3] = (bytes[one >> 3] as number) | (1 << (one & 7));
  return bytes;
};

/** For the 32 entries of mdpc_key_register. What goes in first travels furthest. */
export const inLanes: Layout = (ones, code) => {
  const words = wordsOf(code);
  const placeOf = (one: number) => 32 * (words - 1 - (one % words)) + Math.floor(one / words);
  return dense(ones.map(placeOf), code);
};

export function onesOfSecretKey(secretKey: Uint8Array, { d }: Code, block: number): number[] {
  const positions = new DataView(secretKey.buffer, secretKey.byteOffset + 2 * d * block);
  return Array.from({ length: d }, (_, i) => positions.getUint16(2 * i, true));
}
