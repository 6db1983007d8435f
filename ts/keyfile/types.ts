import type { NewBytes } from '../api/types.ts';

export type KeyType = 'public' | 'secret';

export interface DecodedKey {
  /** The name of the KEM that the key is for, such as `mceliece6688128f`. */
  name: string;
  type: KeyType;
  /** The raw key, as that KEM's calls take it. */
  key: NewBytes;
}
