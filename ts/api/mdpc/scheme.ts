// What the papers' schemes and BIKE have in common.

import type { KemModule } from '../../runtime/kem-instance.ts';
import { derivePublicKey } from '../../runtime/mdpc.ts';
import { KemError } from '../../support/errors.ts';
import { refuseSpareBits } from '../packed.ts';
import type { Scheme } from '../scheme.ts';
import type { Kem, NewBytes } from '../types.ts';
import { type Code, mdpcLookalikes } from './sizes.ts';

/** Counts the set bits, with no branch or table, since the bytes are secret. */
export function weight(bytes: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < bytes.length; i++) {
    const pairs = (bytes[i] as number) - (((bytes[i] as number) >> 1) & 0x55);
    const nibbles = (pairs & 0x33) + ((pairs >> 2) & 0x33);
    count += (nibbles + (nibbles >> 4)) & 0x0f;
  }
  return count;
}

function getPublicKey(this: Scheme, secretKey: Uint8Array): NewBytes {
  const publicKey = derivePublicKey(this, secretKey);
  if (publicKey !== undefined) return publicKey;
  throw new KemError('ERR_SECRET_KEY', `This ${this.name} secret key is damaged: it has no public key`);
}

export function mdpcScheme(
  name: string,
  module: KemModule,
  code: Code,
  lengths: Kem['lengths'],
  standing: string,
): Scheme {
  const note =
    'Use each key pair once: whoever sees which ciphertexts fail to decode can recover a reused key. ' +
    `${standing} This implementation has not been audited.`;
  return {
    name,
    lengths,
    security: { reusableKeys: false, note },
    module,
    variant: 0,
    getPublicKey,
    lookalikes: mdpcLookalikes,
    checkPublicKey(publicKey) {
      refuseSpareBits(publicKey, code.r, 'ERR_PUBLIC_KEY', `${name} public key`);
      // The quotient of two elements of odd weight has odd weight.
      if (weight(publicKey) % 2 === 1) return;
      const message = `The ${name} public key has an even number of ones, which no key has`;
      throw new KemError('ERR_PUBLIC_KEY', `${message}: it is damaged, or is something else`);
    },
  };
}
