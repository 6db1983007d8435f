import type { LongLivedKemName } from '../api/catalog.ts';
import type { Bytes } from '../api/types.ts';

/** An identity or a recipient: its text, or the bytes of its file in UTF-8 or UTF-16. */
export type KeyText = string | Bytes;

/** An editor offers the names, and any string compiles. */
export type KemName = LongLivedKemName | (string & {});

/** That of `age-encryption`, whose own declarations need a later TypeScript than ours. */
interface Stanza {
  readonly args: string[];
  readonly body: Uint8Array;
}

/** A public key, checked once. It is also a `Recipient` of `age-encryption`. */
export interface LoadedRecipient {
  readonly kemName: string;
  /** 64 hexadecimal digits that tell this key pair from any other. */
  readonly fingerprint: string;
  wrapFileKey(fileKey: Uint8Array): Stanza[] | Promise<Stanza[]>;
}

/** A secret key, expanded once. It is also an `Identity` of `age-encryption`. */
export interface LoadedIdentity {
  readonly kemName: string;
  /** Equals the fingerprint of the recipient. */
  readonly fingerprint: string;
  /** The text of the matching recipient. */
  readonly recipient: string;
  unwrapFileKey(stanzas: Stanza[]): Uint8Array | null | Promise<Uint8Array | null>;
  /** Zeroes the key. Later use throws `ERR_KEY_DESTROYED`; a second `destroy` does nothing. */
  destroy(): void;
}
