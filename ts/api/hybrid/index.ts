import { concatBytes } from '@noble/hashes/utils.js';
import { refuseExtra } from '../../support/arguments.ts';
import { sized, toRandomSource, toSeed } from '../inputs.ts';
import { hold, hybrids, toKem } from '../kem.ts';
import { toKeygenOptions } from '../keygen-async.ts';
import type { Kem, LoadedSecretKey, NewBytes } from '../types.ts';
import { encapsulate, encapsulateXWing, SecretKeys } from './combiner.ts';
import { expand, expandAsync, fingerprintOf, newSeed, type PublicKeys } from './keys.ts';
import { hybridSizes } from './sizes.ts';

const PURPOSE = 'shared secret';
const NOTE = 'Its secret is safe unless ML-KEM-768, X25519 and the code-based KEM all fall. Of that KEM:';

const joined = ({ kemKey, xWingKey }: PublicKeys) => concatBytes(kemKey, xWingKey) as NewBytes;

function createHybrid(kem: Kem): Kem {
  const sizes = hybridSizes(kem);
  const { name, lengths } = sizes;

  function split(publicKey: unknown): PublicKeys & { fingerprint: Uint8Array } {
    const bytes = sized(sizes, 'publicKey', publicKey);
    const keys = {
      kem,
      kemKey: bytes.subarray(0, kem.lengths.publicKey),
      xWingKey: bytes.slice(kem.lengths.publicKey),
    };
    return { ...keys, fingerprint: fingerprintOf(keys) };
  }

  function loadSecretKey(secretKey: unknown): LoadedSecretKey {
    const seed = sized(sizes, 'secretKey', secretKey);
    const keys = expand(
      kem,
      seed,
      (pairs) => new SecretKeys(pairs, fingerprintOf(pairs), `${name} secret key`),
    );
    return {
      decapsulate(cipherText, ...extra: unknown[]) {
        keys.checkAlive();
        refuseExtra(extra, "A loaded key's decapsulate");
        return keys.decapsulate(PURPOSE, sized(sizes, 'cipherText', cipherText));
      },
      destroy: () => keys.destroy(),
    };
  }

  return Object.freeze<Kem>({
    name,
    lengths,
    security: Object.freeze({
      reusableKeys: kem.security.reusableKeys,
      note: `${NOTE} ${kem.security.note}`,
    }),

    keygen(seed, ...extra: unknown[]) {
      refuseExtra(extra, 'keygen');
      const secretKey = toSeed(sizes, seed)?.slice() ?? newSeed();
      return { publicKey: expand(kem, secretKey, joined), secretKey };
    },
    async keygenAsync(given, ...extra: unknown[]) {
      refuseExtra(extra, 'keygenAsync');
      const { seed = newSeed(), ...options } = toKeygenOptions(sizes, given, 'keygenAsync');
      try {
        return { publicKey: await expandAsync(kem, { ...options, seed }, joined), secretKey: seed.slice() };
      } finally {
        seed.fill(0);
      }
    },
    getPublicKey(secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'getPublicKey');
      return expand(kem, sized(sizes, 'secretKey', secretKey), joined);
    },
    encapsulate(publicKey, options, ...extra: unknown[]) {
      refuseExtra(extra, 'encapsulate');
      const random = toRandomSource(options, 'encapsulate');
      const keys = split(publicKey);
      const kemKey = { encapsulate: () => kem.encapsulate(keys.kemKey, { random }) };
      return encapsulate(PURPOSE, { ...keys, kemKey }, random);
    },
    decapsulate(cipherText, secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'decapsulate');
      const checked = sized(sizes, 'cipherText', cipherText);
      const key = loadSecretKey(secretKey);
      try {
        return key.decapsulate(checked);
      } finally {
        key.destroy();
      }
    },
    loadPublicKey(publicKey, ...extra: unknown[]) {
      refuseExtra(extra, 'loadPublicKey');
      const { kemKey: bytes, ...keys } = split(publicKey);
      const kemKey = kem.loadPublicKey(bytes);
      // libsodium checks a key only as it uses it.
      encapsulateXWing(keys.xWingKey).sharedSecret.fill(0);
      const wing = hold(keys.xWingKey.slice(), `${name} public key`);
      return {
        encapsulate(options, ...others: unknown[]) {
          wing.get();
          refuseExtra(others, 'encapsulate');
          return encapsulate(PURPOSE, { ...keys, kemKey }, toRandomSource(options, 'encapsulate'));
        },
        destroy() {
          kemKey.destroy();
          wing.destroy();
        },
      };
    },
    loadSecretKey(secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'loadSecretKey');
      return loadSecretKey(secretKey);
    },
  });
}

/**
 * Joins a code-based KEM with X-Wing (ML-KEM-768 and X25519). The shared secret is safe unless all three fall.
 *
 * Its secret key is a seed of 32 bytes, so `decapsulate` costs a key generation, and `loadSecretKey` pays that once.
 *
 * @example
 * const kem = withXWing(hqc3v51);
 * const { publicKey, secretKey } = kem.keygen();
 */
export function withXWing(kem: Kem): Kem;
export function withXWing(given: unknown, ...extra: unknown[]): Kem {
  refuseExtra(extra, 'withXWing');
  const hybrid = createHybrid(toKem(given, 'withXWing'));
  hybrids.add(hybrid);
  return hybrid;
}
