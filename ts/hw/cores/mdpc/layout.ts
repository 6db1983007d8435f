// How the host lays out a key, given the positions of its ones.
import { fieldsOf } from '../../../api/layout.ts';
import { type Code, paperSecretKey } from '../../../api/mdpc/sizes.ts';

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

export function onesOfSecretKey(secretKey: Uint8Array, code: Code, block: number): number[] {
  const { h0, h1 } = fieldsOf(secretKey, paperSecretKey(code));
  return Array.from(new Uint16Array(Uint8Array.from(block === 0 ? h0 : h1).buffer));
}
