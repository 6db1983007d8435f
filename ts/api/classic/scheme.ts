import type { KemModule } from '../../runtime/kem-instance.ts';
import { regenerate } from '../../runtime/operations.ts';
import { KemError } from '../../support/errors.ts';
import { createKem } from '../kem.ts';
import { refuseSpareBits } from '../packed.ts';
import type { Scheme } from '../scheme.ts';
import type { Kem, NewBytes } from '../types.ts';
import { CLASSIC_SIZES, type ClassicCode, type ClassicSize, classicLayout } from './sizes.ts';

/** A suffix's position here is the module's `variant`. */
const SUFFIXES = ['', 'f', 'pc', 'pcf'] as const;
const SEMI_SYSTEMATIC = 1;

const NOTE =
  'Keys may be reused. Preprints of 2026 estimate key recovery well below the claimed levels of all ' +
  'Classic McEliece sets, and BSI advises against it for new work; no attack is practical. Use it only ' +
  'in a hybrid with ML-KEM, as codekem/age does. This implementation has not been audited.';

/** A secret key starts with the seed of the attempt that made it. */
function getPublicKey(this: Scheme, secretKey: Uint8Array): NewBytes {
  const seed = secretKey.subarray(0, this.lengths.seed);
  const publicKey = regenerate(this, seed, secretKey);
  if (publicKey !== undefined) return publicKey;

  // The converse cannot happen: a key without f is also the f key of its own seed.
  const twin = { ...this, variant: this.variant | SEMI_SYSTEMATIC };
  const cause =
    twin.variant !== this.variant && regenerate(twin, seed, secretKey) !== undefined
      ? `is a ${this.name}f key; use that set`
      : 'is damaged: it differs from the key that its first 32 bytes generate';
  throw new KemError('ERR_SECRET_KEY', `This ${this.name} secret key ${cause}`);
}

export function classicMcEliece(
  module: KemModule,
  suffix: (typeof SUFFIXES)[number],
  code: ClassicCode = CLASSIC_SIZES[module.name as ClassicSize],
): Kem {
  const { m, n, t } = code;
  const name = module.name + suffix;
  return createKem({
    name,
    lengths: classicLayout(code, suffix.startsWith('pc')),
    security: { reusableKeys: true, note: NOTE },
    module,
    variant: SUFFIXES.indexOf(suffix),
    getPublicKey,
    checkPublicKey: (bytes) => refuseSpareBits(bytes, n - m * t, 'ERR_PUBLIC_KEY', `${name} public key`),
    checkCipherText: (bytes) => refuseSpareBits(bytes, m * t, 'ERR_CIPHERTEXT', `${name} ciphertext`),
  });
}
