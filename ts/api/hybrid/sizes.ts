import { X_WING_LENGTHS } from '../../runtime/x-wing.ts';
import type { Sized } from '../inputs.ts';
import { knownLengths } from '../lookalike.ts';
import type { Kem } from '../types.ts';
import { SEED_BYTES } from './keys.ts';

export function hybridSizes(kem: Kem): Sized {
  return {
    name: `${kem.name}-xwing`,
    lengths: Object.freeze({
      seed: SEED_BYTES,
      publicKey: kem.lengths.publicKey + X_WING_LENGTHS.publicKey,
      secretKey: SEED_BYTES,
      cipherText: kem.lengths.cipherText + X_WING_LENGTHS.cipherText,
      sharedSecret: 32,
    }),
    lookalikes: () => knownLengths(kem),
  };
}
