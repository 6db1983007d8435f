// The core's secret key is (δ, c, g): the software's without the control bits and s, which follow from δ.

import { type ClassicCode, classicSecretKey } from '../../../api/classic/sizes.ts';
import { checkSecretKey } from '../../../api/inputs.ts';
import { schemes } from '../../../api/kem.ts';
import { fieldsOf } from '../../../api/layout.ts';
import { lookalike } from '../../../api/lookalike.ts';
import type { Scheme } from '../../../api/scheme.ts';
import type { Kem, NewBytes } from '../../../api/types.ts';
import { matchesSecret } from '../../../runtime/compare.ts';
import { toBytes } from '../../../support/arguments.ts';
import { KemError } from '../../../support/errors.ts';

/** c, if key generation swapped no columns. */
const NO_SWAPS = [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0];

export function shortKeys(kem: Kem, code: ClassicCode) {
  const scheme = schemes.get(kem) as Scheme;
  const layout = classicSecretKey(code);
  const length = layout.seed + layout.pivots + layout.goppa;

  function toKey(value: unknown): Uint8Array {
    const key = toBytes(value, 'The secret key');
    if (key.length !== length && key.length !== kem.lengths.secretKey) {
      const needed = `${kem.name} needs a secret key of ${kem.lengths.secretKey} bytes or its first ${length}`;
      throw new KemError(
        'ERR_LENGTH',
        `${needed}, got ${key.length}: ${lookalike(key, 'secretKey', scheme)}`,
      );
    }
    checkSecretKey(scheme, key);
    if (fieldsOf(key, layout).pivots.some((byte, index) => byte !== NO_SWAPS[index])) {
      const cause = `it is a ${kem.name}f key, or is damaged`;
      throw new KemError(
        'ERR_SECRET_KEY',
        `This secret key records column swaps, which the core lacks: ${cause}`,
      );
    }
    return key;
  }

  return {
    length,
    /** A copy of the short key, from either form. */
    shorten: (value: unknown): NewBytes => toKey(value).slice(0, length),
    /** The software's key, from either form. */
    restore(value: unknown): Uint8Array {
      const key = toKey(value);
      if (key.length > length) return key;
      const { secretKey } = kem.keygen(fieldsOf(key, layout).seed);
      if (matchesSecret(secretKey.subarray(0, length), key)) return secretKey;
      const cause = `it differs from the key that its first ${layout.seed} bytes generate`;
      throw new KemError('ERR_SECRET_KEY', `This ${kem.name} secret key is damaged: ${cause}`);
    },
  };
}
