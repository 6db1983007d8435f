import type { KemModule } from '../../runtime/kem-instance.ts';
import { regenerate } from '../../runtime/operations.ts';
import { createKem } from '../kem.ts';
import { refuseSpareBits } from '../packed.ts';
import type { Scheme } from '../scheme.ts';
import type { Kem, NewBytes } from '../types.ts';
import { HQC_SIZES, type HqcName, hqcLengths, hqcLookalikes, SALT_BYTES } from './sizes.ts';

const NOTE =
  'Keys may be reused. NIST selected HQC in March 2025, and its designers claim categories 1, 3 and 5 for ' +
  'the three sets. We know of no claim that the 2026 attacks on Goppa keys reach it. This is their version ' +
  '5.1, which works with no earlier one, and FIPS 207 is expected to differ again. This implementation has ' +
  'not been audited.';

/** A secret key is its seed, so any 32 bytes are one. */
function getPublicKey(this: Scheme, secretKey: Uint8Array): NewBytes {
  return regenerate(this, secretKey, secretKey) as NewBytes;
}

/** Any ciphertext of the right length is taken: one with a spare bit gives the rejection secret. */
export function hqc(module: KemModule): Kem {
  const name = module.name as HqcName;
  const { n, messageBytes } = HQC_SIZES[name];
  return createKem({
    name,
    lengths: hqcLengths(name),
    security: { reusableKeys: true, note: NOTE },
    module,
    variant: 0,
    randomParts: [messageBytes, SALT_BYTES],
    getPublicKey,
    lookalikes: hqcLookalikes,
    // A seed of 256 bits comes before the ring element.
    checkPublicKey: (publicKey) =>
      refuseSpareBits(publicKey, 256 + n, 'ERR_PUBLIC_KEY', `${name} public key`),
  });
}
