// Fits a KEM to the npm package `hpke`, which does all of RFC 9180. That package checks its arguments, and wraps what
// is thrown here in errors of its own kinds.

import { describe, refuseExtra } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { hashFields, LABEL } from './hybrid/fields.ts';
import { newShake256 } from './hybrid/hashes.ts';
import { toKem } from './kem.ts';
import type { Kem, KeyPair, LoadedPublicKey, LoadedSecretKey } from './types.ts';

/** The package's `Key`. Its bytes are out of sight. */
interface Key {
  readonly algorithm: { name: string };
  readonly extractable: boolean;
  readonly type: string;
}

/** The package's `KEM`. */
interface HpkeKem {
  readonly id: number;
  readonly type: 'KEM';
  readonly name: string;
  readonly Nsecret: number;
  readonly Nenc: number;
  readonly Npk: number;
  readonly Nsk: number;
  DeriveKeyPair(ikm: Uint8Array, extractable: boolean): Promise<{ publicKey: Key; privateKey: Key }>;
  GenerateKeyPair(extractable: boolean): Promise<{ publicKey: Key; privateKey: Key }>;
  SerializePublicKey(key: Key): Promise<Uint8Array>;
  DeserializePublicKey(key: Uint8Array): Promise<Key>;
  SerializePrivateKey(key: Key): Promise<Uint8Array>;
  DeserializePrivateKey(key: Uint8Array, extractable: boolean): Promise<Key>;
  Encap(pkR: Key): Promise<{ shared_secret: Uint8Array; enc: Uint8Array }>;
  Decap(enc: Uint8Array, skR: Key, pkR: Key | undefined): Promise<Uint8Array>;
}

type Held<Loaded> = { loaded: Loaded; bytes: Uint8Array | undefined };

const publicKeys = /* @__PURE__ */ new WeakMap<Key, Held<LoadedPublicKey>>();
const privateKeys = /* @__PURE__ */ new WeakMap<Key, Held<LoadedSecretKey>>();

function adapt(kem: Kem, id: number): HpkeKem {
  const { name, lengths } = kem;

  function keyOf<Loaded>(keys: WeakMap<Key, Held<Loaded>>, type: string, held: Held<Loaded>): Key {
    const key = Object.freeze({
      algorithm: Object.freeze({ name }),
      extractable: held.bytes !== undefined,
      type,
    });
    keys.set(key, held);
    return key;
  }
  const publicKeyOf = (bytes: Uint8Array): Key =>
    keyOf(publicKeys, 'public', { loaded: kem.loadPublicKey(bytes), bytes: new Uint8Array(bytes) });
  const privateKeyOf = (bytes: Uint8Array, extractable: boolean): Key =>
    keyOf(privateKeys, 'private', {
      loaded: kem.loadSecretKey(bytes),
      bytes: extractable ? new Uint8Array(bytes) : undefined,
    });

  function pairOf({ publicKey, secretKey }: KeyPair, extractable: boolean) {
    try {
      return { publicKey: publicKeyOf(publicKey), privateKey: privateKeyOf(secretKey, extractable) };
    } finally {
      secretKey.fill(0);
    }
  }

  /** The package's own KEMs throw a TypeError for another algorithm's key. */
  function find<Loaded>(keys: WeakMap<Key, Held<Loaded>>, key: Key): Held<Loaded> {
    const held = keys.get(key);
    if (held && key.algorithm.name === name) return held;
    throw new TypeError(`This is not a key of ${name}`);
  }

  function bytesOf({ bytes }: Held<unknown>): Uint8Array {
    if (bytes) return bytes.slice();
    throw new TypeError('This key is not extractable');
  }

  return {
    id,
    type: 'KEM',
    name,
    Nsecret: lengths.sharedSecret,
    Nenc: lengths.cipherText,
    Npk: lengths.publicKey,
    Nsk: lengths.secretKey,
    async DeriveKeyPair(ikm, extractable) {
      const seed = hashFields(newShake256(lengths.seed), [`${LABEL} hpke`, name, ikm]);
      return pairOf(await kem.keygenAsync({ seed }).finally(() => seed.fill(0)), extractable);
    },
    GenerateKeyPair: async (extractable) => pairOf(await kem.keygenAsync(), extractable),
    SerializePublicKey: async (key) => bytesOf(find(publicKeys, key)),
    DeserializePublicKey: async (bytes) => publicKeyOf(bytes),
    SerializePrivateKey: async (key) => bytesOf(find(privateKeys, key)),
    DeserializePrivateKey: async (bytes, extractable) => privateKeyOf(bytes, extractable),
    async Encap(key) {
      const { sharedSecret, cipherText } = find(publicKeys, key).loaded.encapsulate();
      return { shared_secret: sharedSecret, enc: cipherText };
    },
    Decap: async (enc, key) => find(privateKeys, key).loaded.decapsulate(enc),
  };
}

/**
 * Makes a `KEMFactory` for the npm package `hpke`. No standard covers these KEMs in HPKE, so both sides must agree on
 * a private `id`.
 *
 * @throws `ERR_UNSUPPORTED_KEM` for a KEM whose keys are for one use, since HPKE's are not.
 * @example
 * const suite = new CipherSuite(hpkeKem(withXWing(hqc3v51), 0xff01), KDF_HKDF_SHA256, AEAD_AES_256_GCM);
 */
export function hpkeKem(kem: Kem, id: number): () => HpkeKem;
export function hpkeKem(given: unknown, id: unknown, ...extra: unknown[]): () => HpkeKem {
  refuseExtra(extra, 'hpkeKem');
  const kem = toKem(given, 'hpkeKem');
  if (!kem.security.reusableKeys) {
    throw new KemError(
      'ERR_UNSUPPORTED_KEM',
      `The keys of ${kem.name} are for one use, and HPKE reuses its keys`,
    );
  }
  if (typeof id !== 'number' || !Number.isInteger(id) || id < 1 || id > 0xffff) {
    const got = typeof id === 'number' ? id : describe(id);
    throw new KemError('ERR_ARGUMENT', `hpkeKem needs an id from 1 to 0xffff, such as 0xff01; got ${got}`);
  }
  return () => adapt(kem, id);
}
