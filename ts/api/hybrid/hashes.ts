// The hashes of a hybrid. The command is built with ts/cli/native/hashes.ts in this file's place.
import { sha256 } from '@noble/hashes/sha2.js';
import { sha3_256, shake256 } from '@noble/hashes/sha3.js';

export interface Hash {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

export const newSha256 = (): Hash => sha256.create();
export const newSha3 = (): Hash => sha3_256.create();
export const newShake256 = (length: number): Hash => shake256.create({ dkLen: length });
