import type { KemModule } from '../../runtime/kem-instance.ts';
import { KemError } from '../../support/errors.ts';
import { createKem } from '../kem.ts';
import { refuseSpareBits } from '../packed.ts';
import type { Kem } from '../types.ts';
import { mdpcScheme, weight } from './scheme.ts';
import { BIKE_SIZES, bikeLengths, blockBytes } from './sizes.ts';

const STANDING = 'BIKE claims security against passive attackers only (IND-CPA), and NIST did not select it.';

/** Any ciphertext of the right length is taken: one with a spare bit gives the rejection secret. */
export function bike(module: KemModule): Kem {
  const name = module.name as keyof typeof BIKE_SIZES;
  const code = BIKE_SIZES[name];
  const block = blockBytes(code);
  return createKem({
    ...mdpcScheme(name, module, code, bikeLengths(code), STANDING),
    checkSecretKey(secretKey) {
      refuseSpareBits(secretKey.subarray(0, 2 * block), code.r, 'ERR_SECRET_KEY', `${name} secret key`);
      for (const b of [0, 1]) {
        if (weight(secretKey.subarray(b * block, (b + 1) * block)) === code.d) continue;
        const message = `This ${name} secret key is damaged: h${b} must have weight ${code.d}`;
        throw new KemError('ERR_SECRET_KEY', message);
      }
    },
  });
}
