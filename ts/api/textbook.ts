// `kem.textbook`, for the schemes that come from papers. A table row gets it with
// `more: (scheme) => ({ textbook: createTextbook(scheme, trapdoor) })`.

import { decrypt, encrypt } from '../runtime/textbook.ts';
import { refuseExtra, toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { toCipherText, toPublicKey, toRandomSource, toSecretKey } from './inputs.ts';
import { spareBitOffset } from './packed.ts';
import type { Scheme } from './scheme.ts';
import type { Textbook } from './types.ts';

/** What `createTextbook` needs to know beyond the KEM's row. */
export interface Trapdoor {
  /** A message is `messageBlocks` strings of `messageBits` bits, each in whole bytes. */
  readonly messageBits: number;
  readonly messageBlocks?: number;
  /** What one attempt at encryption draws. With 0, `random` is never called. */
  readonly randomBytes: number;
  /** Gets a message of the right length with no spare bit set, and throws a `KemError` if it is none. */
  checkMessage?(message: Uint8Array): void;
}

/** Each trapdoor's check of a message, which the hardware's drivers share. */
export const messageChecks = /* @__PURE__ */ new WeakMap<Textbook, (value: unknown) => Uint8Array>();

export function createTextbook(scheme: Scheme, trapdoor: Trapdoor): Textbook {
  const { messageBits, messageBlocks = 1, randomBytes } = trapdoor;
  const length = messageBlocks * Math.ceil(messageBits / 8);

  function toMessage(value: unknown): Uint8Array {
    const message = toBytes(value, 'The message');
    if (message.length !== length) {
      const expected = `${scheme.name} encrypts a message of exactly ${length} bytes`;
      const swapped = message.length === scheme.lengths.publicKey ? '; are the two arguments swapped?' : '';
      throw new KemError('ERR_LENGTH', `${expected}, got ${message.length}${swapped}`);
    }
    const offset = spareBitOffset(message, messageBits);
    if (offset >= 0) {
      const rule = `only its low ${messageBits % 8} of 8 bits can be encrypted, and the others must be zero`;
      throw new KemError('ERR_MESSAGE', `Byte ${offset} of the ${scheme.name} message is too large: ${rule}`);
    }
    trapdoor.checkMessage?.(message);
    return message;
  }

  const textbook: Textbook = {
    lengths: Object.freeze({ message: length }),

    encrypt(publicKey, message, options, ...extra: unknown[]) {
      refuseExtra(extra, 'encrypt');
      const random = toRandomSource(options, 'encrypt');
      const key = toPublicKey(scheme, publicKey);
      // `random` is the caller's code, and could change the message after it was checked.
      const copy = toMessage(message).slice();
      try {
        return encrypt(scheme, key, copy, randomBytes, random);
      } finally {
        copy.fill(0);
      }
    },
    decrypt(cipherText, secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'decrypt');
      const message = decrypt(
        scheme,
        toCipherText(scheme, cipherText),
        toSecretKey(scheme, secretKey),
        length,
      );
      if (message !== undefined) return message;
      const cause = 'it is damaged, or was made for another key';
      throw new KemError('ERR_DECODING', `The ${scheme.name} ciphertext does not decode: ${cause}`);
    },
  };
  messageChecks.set(textbook, toMessage);
  return Object.freeze(textbook);
}
