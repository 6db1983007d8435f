// One secret from a code-based KEM and X-Wing, which stays secret unless both fall. `withXWing` and the stanza of
// an encrypted file differ only in its purpose.

import { concatBytes } from '@noble/hashes/utils.js';
import { fillRandom } from '../../runtime/random.ts';
import { X_WING_LENGTHS, xWing } from '../../runtime/x-wing.ts';
import { KemError } from '../../support/errors.ts';
import { type HeldKey, hold } from '../kem.ts';
import type {
  Encapsulation,
  Kem,
  LoadedPublicKey,
  LoadedSecretKey,
  NewBytes,
  RandomSource,
} from '../types.ts';
import { hashFields, LABEL } from './fields.ts';
import { newSha3 } from './hashes.ts';
import type { KeyPairs } from './keys.ts';

export type Purpose = 'shared secret' | 'wrapping key';
type Half = { cipherText: Uint8Array; sharedSecret: Uint8Array };

/** Binding both ciphertexts and both public keys keeps a broken half from weakening the whole. */
export function combine(purpose: Purpose, kemName: string, code: Half, wing: Half, fingerprint: Uint8Array) {
  const secrets = [code.sharedSecret, wing.sharedSecret];
  const context = [code.cipherText, wing.cipherText, fingerprint];
  return hashFields(newSha3(), [`${LABEL} ${purpose}`, kemName, ...secrets, ...context]);
}

/** Both public keys, ready for use. */
export interface Receiver {
  kem: Kem;
  kemKey: Pick<LoadedPublicKey, 'encapsulate'>;
  xWingKey: Uint8Array;
  fingerprint: Uint8Array;
}

export function encapsulateXWing(publicKey: Uint8Array, random?: RandomSource): Encapsulation {
  const draws = new Uint8Array(X_WING_LENGTHS.random);
  try {
    if (random) draws.set(random(draws.length));
    else fillRandom(draws);
    const wing = xWing.shared().encapsulate(publicKey, draws);
    if (wing) return wing;
  } finally {
    draws.fill(0);
  }
  const cause = 'its ML-KEM part is out of range, or its X25519 part has low order';
  throw new KemError('ERR_PUBLIC_KEY', `The X-Wing key is not a valid public key: ${cause}`);
}

export function encapsulate(purpose: Purpose, to: Receiver, random?: RandomSource): Encapsulation {
  const code = to.kemKey.encapsulate({ random });
  let wing: Encapsulation | undefined;
  try {
    wing = encapsulateXWing(to.xWingKey, random);
    return {
      cipherText: concatBytes(code.cipherText, wing.cipherText) as NewBytes,
      sharedSecret: combine(purpose, to.kem.name, code, wing, to.fingerprint),
    };
  } finally {
    code.sharedSecret.fill(0);
    wing?.sharedSecret.fill(0);
  }
}

/** Both secret keys, ready for use. If the code-based one works only once, so does this. */
export class SecretKeys {
  readonly #kem: Kem;
  readonly #fingerprint: Uint8Array;
  readonly #kemKey: LoadedSecretKey;
  readonly #xWingSeed: HeldKey;

  /** `what` names the key in errors. */
  constructor({ kem, kemSecret, xWingSeed }: KeyPairs, fingerprint: Uint8Array, what: string) {
    this.#kem = kem;
    this.#fingerprint = fingerprint;
    this.#kemKey = kem.loadSecretKey(kemSecret);
    this.#xWingSeed = hold(new Uint8Array(xWingSeed), what, !kem.security.reusableKeys);
  }

  /** Throws if the key is destroyed or spent. */
  checkAlive(): void {
    this.#xWingSeed.get();
  }

  /** Takes a ciphertext of the right length. One that either half refuses does not spend the key. */
  decapsulate(purpose: Purpose, given: Uint8Array): NewBytes {
    // A copy, so that the bytes which are hashed are those which were opened, even in shared memory.
    const both = new Uint8Array(given);
    const [first, second] = [
      both.subarray(0, -X_WING_LENGTHS.cipherText),
      both.subarray(-X_WING_LENGTHS.cipherText),
    ];
    const wingSecret = xWing.shared().decapsulate(second, this.#xWingSeed.get());
    if (!wingSecret) throw new KemError('ERR_CIPHERTEXT', "The ciphertext's X25519 share has low order");
    let codeSecret: Uint8Array | undefined;
    try {
      codeSecret = this.#kemKey.decapsulate(first);
      const code = { cipherText: first, sharedSecret: codeSecret };
      const wing = { cipherText: second, sharedSecret: wingSecret };
      return this.#xWingSeed.use(() => combine(purpose, this.#kem.name, code, wing, this.#fingerprint));
    } finally {
      wingSecret.fill(0);
      codeSecret?.fill(0);
    }
  }

  destroy(): void {
    this.#kemKey.destroy();
    this.#xWingSeed.destroy();
  }
}
