import { classicLookalikes } from './classic/sizes.ts';
import { hqcLookalikes } from './hqc/sizes.ts';
import { mdpcLookalikes } from './mdpc/sizes.ts';

/** Names the raw key that has this length, if one does. Any short secret has the length of a seed. */
export function rawKeyOfLength(length: number): string | undefined {
  const known = [...classicLookalikes(), ...hqcLookalikes(), ...mdpcLookalikes()];
  return known.find(([size, kind]) => size === length && kind !== 'cipherText' && length > 32)?.[2];
}
