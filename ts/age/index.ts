import { randomBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../api/types.ts';
import { keyText } from '../keyfile/kinds.ts';
import { describe, isBytes, refuseExtra, toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { portableCipher } from './cipher.ts';
import { converterOf } from './data.ts';
import { decryptFile, encryptFile } from './file.ts';
import { checkStanzaCount } from './header.ts';
import { formatIdentity, parseIdentity, SEED_BYTES } from './identity.ts';
import { chosenKem, DEFAULT_KEM } from './kems.ts';
import { deferIdentity, IdentityKey, RecipientKey, withIdentity } from './keys.ts';
import { parseRecipient } from './recipient.ts';
import type { KeyText, LoadedIdentity, LoadedRecipient } from './types.ts';

export type { KeyText, LoadedIdentity, LoadedRecipient };

type OneOrMore<Key> = KeyText | Key | readonly (KeyText | Key)[];

function toList(keys: unknown, what: string): unknown[] {
  const list = Array.isArray(keys) ? Array.from(keys) : [keys];
  if (list.length === 0) throw new KemError('ERR_ARGUMENT', `At least one ${what} is needed, got none`);
  return list;
}

/** The text of a key that is not loaded. Other age keys are refused: a file is as weak as its weakest. */
function textOf(key: unknown, what: string): string {
  if (typeof key === 'string') return keyText(key);
  if (isBytes(key)) return keyText(toBytes(key, what));
  const expected = `${what} must be codekem's own: its text, its file's bytes, or the loaded key`;
  const isSwapped = key instanceof IdentityKey || key instanceof RecipientKey;
  const given = isSwapped ? 'the other half of a key pair' : describe(key);
  throw new KemError('ERR_ARGUMENT', `${expected}; got ${given}`);
}

function toRecipient(key: unknown): RecipientKey {
  return key instanceof RecipientKey ? key : new RecipientKey(parseRecipient(textOf(key, 'A recipient')));
}

/**
 * Makes a key pair. Keep `identity` secret, and give `recipient` to those who encrypt to you.
 *
 * @param kemName The name of a KEM that `codekem` exports. A later release may choose another default.
 * @example
 * const { identity, recipient } = await generateIdentity();
 * const file = await encrypt(new TextEncoder().encode('Hello'), recipient);
 * const data = await decrypt(file, identity);
 */
export function generateIdentity(kemName?: string): Promise<{ identity: string; recipient: string }>;
export async function generateIdentity(kemName: unknown = DEFAULT_KEM, ...extra: unknown[]) {
  refuseExtra(extra, 'generateIdentity');
  const secret = { kem: chosenKem(kemName), seed: randomBytes(SEED_BYTES) };
  const identity = formatIdentity(secret);
  return { identity, recipient: await withIdentity(secret, (key) => key.recipient) };
}

/** Expands an identity, which takes a key generation, for any number of `decrypt` calls. */
export function loadIdentity(text: KeyText): Promise<LoadedIdentity>;
export async function loadIdentity(text: unknown, ...extra: unknown[]) {
  refuseExtra(extra, 'loadIdentity');
  return text instanceof IdentityKey ? text : IdentityKey.expand(parseIdentity(textOf(text, 'An identity')));
}

/** Parses and checks a recipient, for any number of `encrypt` calls. */
export function loadRecipient(text: KeyText): Promise<LoadedRecipient>;
export async function loadRecipient(text: unknown, ...extra: unknown[]) {
  refuseExtra(extra, 'loadRecipient');
  return toRecipient(text);
}

/**
 * Encrypts to an age file that each of up to 128 recipients can open. Bytes give bytes, and a stream gives a
 * stream. Bytes are copied during the call, so the caller may wipe them at once.
 */
export function encrypt(
  data: Bytes,
  recipients: OneOrMore<LoadedRecipient>,
): Promise<Uint8Array<ArrayBuffer>>;
export function encrypt(
  data: ReadableStream<Bytes>,
  recipients: OneOrMore<LoadedRecipient>,
): Promise<ReadableStream<Uint8Array<ArrayBuffer>>>;
export async function encrypt(data: unknown, recipients: unknown, ...extra: unknown[]): Promise<unknown> {
  refuseExtra(extra, 'encrypt');
  const convert = converterOf(data);
  const list = toList(recipients, 'recipient');
  checkStanzaCount(list.length);
  const keys = list.map(toRecipient);
  return convert((source) => encryptFile(source, keys, portableCipher));
}

/**
 * Decrypts an age file, binary or armored, with the first identity that fits. Bytes give bytes, and a stream
 * gives a stream. Every chunk of that stream is authentic, but the content is whole only once it has closed.
 *
 * @throws `ERR_NOT_A_RECIPIENT` if no identity fits; `ERR_FILE_FORMAT` or `ERR_FILE_DAMAGED` for a bad file.
 */
export function decrypt(data: Bytes, identities: OneOrMore<LoadedIdentity>): Promise<Uint8Array<ArrayBuffer>>;
export function decrypt(
  data: ReadableStream<Bytes>,
  identities: OneOrMore<LoadedIdentity>,
): Promise<ReadableStream<Uint8Array<ArrayBuffer>>>;
export async function decrypt(data: unknown, identities: unknown, ...extra: unknown[]): Promise<unknown> {
  refuseExtra(extra, 'decrypt');
  const convert = converterOf(data);
  const keys = toList(identities, 'identity').map((key) =>
    key instanceof IdentityKey ? key : deferIdentity(textOf(key, 'An identity')),
  );
  return convert((source) => decryptFile(source, keys, portableCipher));
}
