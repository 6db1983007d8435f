// McEliece as in MicroEliece, and Niederreiter with constant-weight encoding.

import { KemInstance } from '../../runtime/kem-instance.ts';
import { type Code, WasmModule } from '../../runtime/module.ts';
import { regenerate } from '../../runtime/operations.ts';
import { KemError } from '../../support/errors.ts';
import { createKem } from '../kem.ts';
import { refuseSpareBits } from '../packed.ts';
import type { Scheme } from '../scheme.ts';
import { createTextbook } from '../textbook.ts';
import type { NewBytes, TextbookKem } from '../types.ts';
import {
  dimension,
  GOPPA_SIZES,
  goppaLookalikes,
  mcElieceLengths,
  niederreiterLengths,
  type Size,
  streamBytes,
} from './sizes.ts';

/** The length of one of the papers' codes, or another size, such as one small enough to watch. */
type Choice = keyof typeof GOPPA_SIZES | Size;

const sizeOf = (choice: Choice): Size => (typeof choice === 'number' ? GOPPA_SIZES[choice] : choice);

const NOTE =
  'For study. The papers claimed 60, 80, 128 and 256 bits of security for n = 1024, 2048, 2960 and 6624. ' +
  'Generic decoding is now put at 2^66, 2^81, 2^124 and 2^236 operations, so the first two are too weak ' +
  'for any real use. Those are upper bounds: preprints of 2026 attack Goppa keys at far less than the cost ' +
  'of decoding, and we know no estimate for these sizes. No standard uses them. Keys may be reused, but ' +
  'the `textbook` calls are variable-time. This implementation has not been audited.';

/** A secret key starts with the seed of the attempt that made it. */
function getPublicKey(this: Scheme, secretKey: Uint8Array): NewBytes {
  const publicKey = regenerate(this, secretKey.subarray(0, this.lengths.seed), secretKey);
  if (publicKey !== undefined) return publicKey;
  const cause = 'it differs from the key that its first 32 bytes generate';
  throw new KemError('ERR_SECRET_KEY', `This ${this.name} secret key is damaged: ${cause}`);
}

function row(name: string, code: Code, lengths: Scheme['lengths']): Scheme {
  return {
    name,
    lengths,
    security: { reusableKeys: true, note: NOTE },
    module: new WasmModule(name, code, KemInstance),
    variant: 0,
    getPublicKey,
    lookalikes: goppaLookalikes,
  };
}

export function mcEliece(code: Code, choice: Choice): TextbookKem {
  const size = sizeOf(choice);
  const messageBits = dimension(size);
  // Where some field elements are no position, twice as many candidates are drawn, of two bytes each.
  const randomBytes = 2 * size.t * (size.n === 2 ** size.m ? 1 : 2);
  return createKem({
    ...row(`goppaMcEliece${size.n}`, code, mcElieceLengths(size)),
    randomBytes: Math.ceil(messageBits / 8),
    more: (scheme) => ({ textbook: createTextbook(scheme, { messageBits, randomBytes }) }),
  });
}

export function niederreiter(code: Code, choice: Choice): TextbookKem {
  const size = sizeOf(choice);
  const name = `goppaNiederreiter${size.n}`;
  const { message, padding } = streamBytes(size);
  return createKem({
    ...row(name, code, niederreiterLengths(size)),
    checkPublicKey: (bytes) =>
      refuseSpareBits(bytes, dimension(size), 'ERR_PUBLIC_KEY', `${name} public key`),
    checkCipherText: (bytes) =>
      refuseSpareBits(bytes, size.m * size.t, 'ERR_CIPHERTEXT', `${name} ciphertext`),
    more: (scheme) => ({
      textbook: createTextbook(scheme, { messageBits: 8 * message, randomBytes: padding }),
    }),
  });
}
