// Keys in use: an identity's seed expanded into key pairs, and a recipient ready to wrap.
import { shake256 } from '@noble/hashes/sha3.js';
import { bytesToHex, clean } from '@noble/hashes/utils.js';
import { ml_kem768_x25519 as xWing } from '@noble/post-quantum/hybrid.js';
import type { Identity, Stanza } from 'age-encryption';
import type { LoadedPublicKey, LoadedSecretKey } from '../api/types.ts';
import { toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { nextTurn } from '../support/slices.ts';
import { hashFields } from './fields.ts';
import { type IdentitySeed, parseIdentity } from './identity.ts';
import { fingerprintOf, formatRecipient, type PublicKeys } from './recipient.ts';
import { FILE_KEY_BYTES, type HybridKey, STANZA_TYPE, stanzasFor, unwrap, wrap } from './stanza.ts';
import type { LoadedIdentity, LoadedRecipient } from './types.ts';

const X_WING_SEED_BYTES = 32;

export class RecipientKey implements LoadedRecipient {
  readonly kemName: string;
  readonly fingerprint: string;
  readonly #key: HybridKey<LoadedPublicKey>;

  constructor(keys: PublicKeys) {
    this.kemName = keys.kem.name;
    this.fingerprint = bytesToHex(keys.fingerprint);
    this.#key = { ...keys, kemKey: keys.kem.loadPublicKey(keys.kemKey) };
  }

  async wrapFileKey(fileKey: Uint8Array): Promise<Stanza[]> {
    const bytes = toBytes(fileKey, 'The file key');
    if (bytes.length !== FILE_KEY_BYTES) {
      throw new KemError('ERR_LENGTH', `A file key has ${FILE_KEY_BYTES} bytes, got ${bytes.length}`);
    }
    const stanza = wrap(bytes, this.#key);
    await nextTurn();
    return [stanza];
  }
}

export class IdentityKey implements LoadedIdentity {
  readonly kemName: string;
  readonly fingerprint: string;
  readonly #publicKeys: PublicKeys;
  #key: HybridKey<LoadedSecretKey> | undefined;

  private constructor(publicKeys: PublicKeys, key: HybridKey<LoadedSecretKey>) {
    this.kemName = publicKeys.kem.name;
    this.fingerprint = bytesToHex(publicKeys.fingerprint);
    this.#publicKeys = publicKeys;
    this.#key = key;
  }

  /** Takes a key generation. Wipes `seed`. */
  static async expand({ kem, seed }: IdentitySeed): Promise<IdentityKey> {
    const derive = (component: string, dkLen: number) =>
      hashFields(shake256.create({ dkLen }), [`${STANZA_TYPE} seed`, kem.name, component, seed]);
    const secrets = [seed];
    try {
      const kemSeed = derive('kem', kem.lengths.seed);
      secrets.push(kemSeed);
      const { publicKey, secretKey } = await kem.keygenAsync({ seed: kemSeed });
      secrets.push(secretKey);
      const kemKey = kem.loadSecretKey(secretKey);
      await nextTurn();
      const wing = xWing.keygen(derive('x-wing', X_WING_SEED_BYTES));
      await nextTurn();
      const fingerprint = fingerprintOf(kem.name, publicKey, wing.publicKey);
      return new IdentityKey(
        { kem, kemKey: publicKey, xWingKey: wing.publicKey, fingerprint },
        { kem, kemKey, xWingKey: wing.secretKey, fingerprint },
      );
    } finally {
      clean(...secrets);
    }
  }

  get recipient(): string {
    return formatRecipient(this.#publicKeys);
  }

  async unwrapFileKey(stanzas: Stanza[]): Promise<Uint8Array | null> {
    for (const wrapped of stanzasFor(this.#liveKey().kem, stanzas)) {
      await nextTurn();
      const fileKey = unwrap(wrapped, this.#liveKey());
      if (fileKey) return fileKey;
    }
    return null;
  }

  destroy(): void {
    this.#key?.kemKey.destroy();
    this.#key?.xWingKey.fill(0);
    this.#key = undefined;
  }

  #liveKey(): HybridKey<LoadedSecretKey> {
    if (this.#key) return this.#key;
    throw new KemError('ERR_KEY_DESTROYED', 'This identity has been destroyed; load it again');
  }
}

/** Expands an identity for the length of one call. Wipes its seed. */
export async function withIdentity<Result>(
  identity: IdentitySeed,
  use: (key: LoadedIdentity) => Result | Promise<Result>,
): Promise<Result> {
  const key = await IdentityKey.expand(identity);
  try {
    return await use(key);
  } finally {
    key.destroy();
  }
}

/** Checks an identity now, and expands it only for a header that has a stanza of its KEM. */
export function deferIdentity(text: string): Identity {
  const { kem, seed } = parseIdentity(text);
  seed.fill(0);
  return {
    async unwrapFileKey(stanzas) {
      if (stanzasFor(kem, stanzas).length === 0) return null;
      return withIdentity(parseIdentity(text), (key) => key.unwrapFileKey(stanzas));
    },
  };
}
