// Keys in use: an identity's seed expanded into key pairs, and a recipient ready to wrap.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Identity, Recipient, Stanza } from 'age-encryption';
import { type Receiver, SecretKeys } from '../api/hybrid/combiner.ts';
import { expandAsync, fingerprintOf, type KeyPairs } from '../api/hybrid/keys.ts';
import type { KeygenOptions } from '../api/types.ts';
import { toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { nextTurn } from '../support/slices.ts';
import { type IdentitySeed, kemOfIdentity, parseIdentity } from './identity.ts';
import { formatRecipient, type RecipientFields } from './recipient.ts';
import { FILE_KEY_BYTES, stanzasFor, unwrap, wrapperFor } from './stanza.ts';
import type { LoadedIdentity, LoadedRecipient } from './types.ts';

export class RecipientKey implements LoadedRecipient {
  readonly kemName: string;
  readonly fingerprint: string;
  readonly #key: Receiver;

  constructor(keys: RecipientFields) {
    this.kemName = keys.kem.name;
    this.fingerprint = bytesToHex(keys.fingerprint);
    this.#key = { ...keys, kemKey: keys.kem.loadPublicKey(keys.kemKey) };
  }

  async wrapFileKey(fileKey: Uint8Array): Promise<Stanza[]> {
    const bytes = toBytes(fileKey, 'The file key');
    if (bytes.length !== FILE_KEY_BYTES) {
      throw new KemError('ERR_LENGTH', `A file key has ${FILE_KEY_BYTES} bytes, got ${bytes.length}`);
    }
    const stanza = wrapperFor(this.#key)(bytes);
    await nextTurn();
    return [stanza];
  }
}

/** Stands apart, so that its closure holds no public key. */
const onlyOnce = (wrap: (fileKey: Uint8Array) => Stanza): Recipient => ({
  wrapFileKey: (fileKey) => [wrap(fileKey)],
});

/** A recipient for one file. Its megabyte of public key is free at once, however many calls are waiting. */
export function recipientForOneFile(keys: RecipientFields): Recipient {
  return onlyOnce(wrapperFor({ ...keys, kemKey: { encapsulate: () => keys.kem.encapsulate(keys.kemKey) } }));
}

export class IdentityKey implements LoadedIdentity {
  readonly kemName: string;
  readonly fingerprint: string;
  readonly #publicKeys: RecipientFields;
  readonly #key: SecretKeys;

  private constructor(pairs: KeyPairs) {
    const { kem, kemKey, xWingKey } = pairs;
    const fingerprint = fingerprintOf(pairs);
    this.kemName = kem.name;
    this.fingerprint = bytesToHex(fingerprint);
    this.#publicKeys = { kem, kemKey, xWingKey, fingerprint };
    this.#key = new SecretKeys(pairs, fingerprint, 'identity');
  }

  /** Takes a key generation. Wipes `seed`. */
  static expand({ kem, seed }: IdentitySeed, options?: KeygenOptions): Promise<IdentityKey> {
    const key = expandAsync(kem, { ...options, seed }, (pairs) => new IdentityKey(pairs));
    seed.fill(0);
    return key;
  }

  get recipient(): string {
    return formatRecipient(this.#publicKeys);
  }

  async unwrapFileKey(stanzas: Stanza[]): Promise<Uint8Array | null> {
    this.#key.checkAlive();
    for (const wrapped of stanzasFor(this.#publicKeys.kem, stanzas)) {
      await nextTurn();
      const fileKey = unwrap(wrapped, this.#key);
      if (fileKey) return fileKey;
    }
    return null;
  }

  destroy(): void {
    this.#key.destroy();
  }
}

/** Expands an identity for the length of one call. Wipes its seed. */
export async function withIdentity<Result>(
  identity: IdentitySeed,
  use: (key: LoadedIdentity) => Result | Promise<Result>,
  options?: KeygenOptions,
): Promise<Result> {
  const key = await IdentityKey.expand(identity, options);
  try {
    return await use(key);
  } finally {
    key.destroy();
  }
}

/**
 * Checks an identity now, and expands it only for a header that has a stanza of its KEM. It is then destroyed at
 * once, unless it `isKept` for further files.
 */
export function deferIdentity(line: string, { isKept = false } = {}): Identity & { destroy(): void } {
  const kem = kemOfIdentity(line);
  let kept: IdentityKey | undefined;
  return {
    async unwrapFileKey(stanzas) {
      if (stanzasFor(kem, stanzas).length === 0) return null;
      if (!isKept) return withIdentity(parseIdentity(line), (key) => key.unwrapFileKey(stanzas));
      kept ??= await IdentityKey.expand(parseIdentity(line));
      return kept.unwrapFileKey(stanzas);
    },
    destroy: () => kept?.destroy(),
  };
}
