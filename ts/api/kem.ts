import * as operations from '../runtime/operations.ts';
import { describe, refuseExtra } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { toCipherText, toPublicKey, toRandomSource, toSecretKey, toSeed } from './inputs.ts';
import { keygenAsync } from './keygen-async.ts';
import type { Scheme } from './scheme.ts';
import type { Kem, LoadedPublicKey, LoadedSecretKey } from './types.ts';

/** The table row behind each KEM. In a bundle, it has only those that the app uses. */
export const schemes = /* @__PURE__ */ new Map<Kem, Scheme>();

/** The KEMs that `withXWing` has made. */
export const hybrids = /* @__PURE__ */ new WeakSet<Kem>();

export function toKem(value: unknown, call: string): Kem {
  if (schemes.has(value as Kem) || hybrids.has(value as Kem)) return value as Kem;
  throw new KemError(
    'ERR_ARGUMENT',
    `${call} takes a KEM first, such as the export hqc3v51; got ${describe(value)}`,
  );
}

/** A loaded key's bytes, out of sight until they are zeroed and let go. */
export interface HeldKey {
  get(): Uint8Array;
  /** Runs an operation on the bytes. However it ends, it spends a single-use key. */
  use<Result>(operation: (bytes: Uint8Array) => Result): Result;
  destroy(): void;
}

const SPENT =
  'is spent. It works once, since whoever sees which ciphertexts fail to decode can recover a reused key. ' +
  'Make a new key pair for each message';

export function hold(bytes: Uint8Array | undefined, what: string, singleUse = false): HeldKey {
  let spent = false;
  const key: HeldKey = {
    get() {
      if (bytes !== undefined) return bytes;
      if (spent) throw new KemError('ERR_KEY_SPENT', `This ${what} ${SPENT}`);
      throw new KemError('ERR_KEY_DESTROYED', `This ${what} was destroyed; load it again`);
    },
    use(operation) {
      const held = key.get();
      try {
        return operation(held);
      } finally {
        spent = singleUse;
        if (spent) key.destroy();
      }
    },
    destroy() {
      bytes?.fill(0);
      bytes = undefined;
    },
  };
  return key;
}

function loadPublicKey(scheme: Scheme, publicKey: unknown): LoadedPublicKey {
  const key = hold(
    operations.loadPublicKey(scheme, toPublicKey(scheme, publicKey)),
    `${scheme.name} public key`,
  );
  const absorb: operations.Absorb = (instance) => operations.absorbLoaded(instance, key.get());
  return {
    encapsulate(options, ...extra: unknown[]) {
      key.get();
      refuseExtra(extra, 'encapsulate');
      return operations.encapsulate(scheme, absorb, toRandomSource(options, 'encapsulate'));
    },
    destroy: key.destroy,
  };
}

export function holdSecretKey(scheme: Scheme, secretKey: unknown): HeldKey {
  const loaded = operations.loadSecretKey(scheme, toSecretKey(scheme, secretKey));
  return hold(loaded, `${scheme.name} secret key`, !scheme.security.reusableKeys);
}

export function secretKeyCalls(scheme: Scheme, key: HeldKey): LoadedSecretKey {
  return {
    decapsulate(cipherText, ...extra: unknown[]) {
      key.get();
      refuseExtra(extra, "A loaded key's decapsulate");
      // What is no ciphertext at all never meets the key, and so does not spend it.
      const checked = toCipherText(scheme, cipherText);
      return key.use((loaded) => operations.decapsulateLoaded(scheme, checked, loaded));
    },
    destroy: key.destroy,
  };
}

export function createKem<More = unknown>(scheme: Scheme<More>): Kem & More {
  const kem: Kem = {
    name: scheme.name,
    lengths: Object.freeze(scheme.lengths),
    security: Object.freeze(scheme.security),

    keygen(seed, ...extra: unknown[]) {
      refuseExtra(extra, 'keygen');
      return operations.keygen(scheme, toSeed(scheme, seed));
    },
    async keygenAsync(options, ...extra: unknown[]) {
      refuseExtra(extra, 'keygenAsync');
      return keygenAsync(scheme, options);
    },
    getPublicKey(secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'getPublicKey');
      return scheme.getPublicKey(toSecretKey(scheme, secretKey));
    },
    encapsulate(publicKey, options, ...extra: unknown[]) {
      refuseExtra(extra, 'encapsulate');
      const random = toRandomSource(options, 'encapsulate');
      return operations.encapsulate(scheme, operations.absorbBytes(toPublicKey(scheme, publicKey)), random);
    },
    decapsulate(cipherText, secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'decapsulate');
      return operations.decapsulate(scheme, toCipherText(scheme, cipherText), toSecretKey(scheme, secretKey));
    },
    loadPublicKey(publicKey, ...extra: unknown[]) {
      refuseExtra(extra, 'loadPublicKey');
      return loadPublicKey(scheme, publicKey);
    },
    loadSecretKey(secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'loadSecretKey');
      return secretKeyCalls(scheme, holdSecretKey(scheme, secretKey));
    },
  };
  schemes.set(kem, scheme);
  return Object.freeze(Object.assign(kem, scheme.more?.(scheme))) as Kem & More;
}
