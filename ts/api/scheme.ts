import type { Core } from '../runtime/operations.ts';
import type { Kem, KnownLength, NewBytes } from './types.ts';

/** A row of a family's table: all that `createKem` needs to know about a parameter set. */
export interface Scheme<More = unknown> extends Core {
  readonly name: string;
  readonly lengths: Kem['lengths'];
  readonly security: Kem['security'];
  /** These get inputs of the right length, and throw a `KemError` if the form is wrong. */
  checkPublicKey?(publicKey: Uint8Array): void;
  checkSecretKey?(secretKey: Uint8Array): void;
  checkCipherText?(cipherText: Uint8Array): void;
  getPublicKey(secretKey: Uint8Array): NewBytes;
  /** What else in the family has a known length, to name an input of the wrong one. */
  lookalikes?(): KnownLength[];
  /** Members that the KEM has beyond those of `Kem`, or in their place. */
  more?(scheme: Scheme): More;
}
