import { newSeed } from '../api/hybrid/keys.ts';
import { hybridSizes } from '../api/hybrid/sizes.ts';
import { toKeygenOptions } from '../api/keygen-async.ts';
import type { Bytes, KeygenOptions, NewBytes } from '../api/types.ts';
import { protectedKeyOf } from '../keyfile/kinds.ts';
import { checkKeySize, type KeyFile } from '../keyfile/text.ts';
import { describe, isBytes, refuseExtra, toBytes, toOptions } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { enarmor } from './armor.ts';
import { converterOf } from './data.ts';
import { decryptFile, encryptFile } from './file.ts';
import { checkStanzaCount } from './header.ts';
import { findIdentities, formatIdentity, parseIdentity } from './identity.ts';
import { chosenKem, DEFAULT_KEM } from './kems.ts';
import { onlyKey } from './key-text.ts';
import { deferIdentity, IdentityKey, RecipientKey, recipientForOneFile, withIdentity } from './keys.ts';
import { protect, readProtected, toPassphrase } from './passphrase.ts';
import { parseRecipient, parseRecipients } from './recipient.ts';
import type { KemName, KeyText, LoadedIdentity, LoadedRecipient } from './types.ts';

export type { KeyText, LoadedIdentity, LoadedRecipient };

type OneOrMore<Key> = KeyText | Key | readonly (KeyText | Key)[];

function toList(keys: unknown, what: string): unknown[] {
  const list = Array.isArray(keys) ? Array.from(keys) : [keys];
  if (list.length === 0) throw new KemError('ERR_ARGUMENT', `At least one ${what} is needed, got none`);
  return list;
}

/** The file of a key that is not loaded. Other age keys are refused: a file is as weak as its weakest. */
function fileOf(key: unknown, what: string): KeyFile {
  if (typeof key === 'string') return key;
  if (isBytes(key)) return toBytes(key, what);
  const expected = `${what} must be codekem's own: its text, its file's bytes, or the loaded key`;
  const isSwapped = key instanceof IdentityKey || key instanceof RecipientKey;
  const given = isSwapped ? 'the other half of a key pair' : describe(key);
  throw new KemError('ERR_ARGUMENT', `${expected}; got ${given}`);
}

/**
 * Makes a key pair. Keep `identity` secret, and give `recipient` to those who encrypt to you.
 *
 * @param kemName The name of a KEM that `codekem` exports. A later release may choose another default.
 * @param options `seed` is the identity's 32 secret bytes. `signal` and `onProgress` are as in `keygenAsync`.
 * @example
 * const { identity, recipient } = await generateIdentity('hqc3v51');
 * const file = await encrypt(new TextEncoder().encode('Hello'), recipient);
 * const data = await decrypt(file, identity);
 */
export function generateIdentity(
  kemName?: KemName,
  options?: KeygenOptions,
): Promise<{ identity: string; recipient: string }>;
export async function generateIdentity(kemName: unknown = DEFAULT_KEM, given?: unknown, ...extra: unknown[]) {
  refuseExtra(extra, 'generateIdentity');
  const kem = chosenKem(kemName);
  const { seed, ...options } = toKeygenOptions(
    { ...hybridSizes(kem), name: 'An identity' },
    given,
    'generateIdentity',
  );
  const secret = { kem, seed: seed ?? newSeed() };
  const identity = formatIdentity(secret);
  return { identity, recipient: await withIdentity(secret, (key) => key.recipient, options) };
}

/**
 * Puts a key file under a passphrase, as an armored age file that `loadIdentity` and the age command open. scrypt
 * blocks for about a second, and takes 256 MiB.
 */
export function protectIdentity(identity: KeyText, passphrase: string): Promise<string>;
export async function protectIdentity(identity: unknown, passphrase: unknown, ...extra: unknown[]) {
  refuseExtra(extra, 'protectIdentity');
  return protect(fileOf(identity, 'An identity'), toPassphrase(passphrase));
}

/**
 * Expands an identity, which takes a key generation, for any number of `decrypt` calls.
 *
 * @param options `passphrase` is for a protected key, and is refused for any other.
 * @throws `ERR_PASSPHRASE` if that is wrong, missing or empty.
 */
export function loadIdentity(text: KeyText, options?: { passphrase?: string }): Promise<LoadedIdentity>;
export async function loadIdentity(text: unknown, options?: unknown, ...extra: unknown[]) {
  refuseExtra(extra, 'loadIdentity');
  const { passphrase } = toOptions(options, ['passphrase'], 'loadIdentity');
  if (passphrase === undefined) {
    return text instanceof IdentityKey
      ? text
      : IdentityKey.expand(parseIdentity(fileOf(text, 'An identity')));
  }
  const checked = toPassphrase(passphrase);
  if (!(text instanceof IdentityKey)) {
    const file = fileOf(text, 'An identity');
    checkKeySize(file);
    const sealed = protectedKeyOf(file);
    if (sealed) {
      const unlock = await readProtected(sealed);
      return IdentityKey.expand(parseIdentity(onlyKey('identity', await unlock(checked))));
    }
    findIdentities(file);
  }
  throw new KemError(
    'ERR_ARGUMENT',
    'loadIdentity got a passphrase, but this identity is not protected by one',
  );
}

/** Parses and checks a recipient, for any number of `encrypt` calls. */
export function loadRecipient(text: KeyText): Promise<LoadedRecipient>;
export async function loadRecipient(text: unknown, ...extra: unknown[]) {
  refuseExtra(extra, 'loadRecipient');
  return text instanceof RecipientKey ? text : new RecipientKey(parseRecipient(fileOf(text, 'A recipient')));
}

/**
 * Encrypts to an age file that each of up to 128 recipients can open. A text may hold several. Bytes give bytes,
 * and a stream gives a stream. Bytes are copied during the call, so the caller may wipe them at once.
 *
 * @param options With `armor`, the bytes are ASCII, fit for a mail.
 */
export function encrypt(
  data: Bytes,
  recipients: OneOrMore<LoadedRecipient>,
  options?: { armor?: boolean },
): Promise<NewBytes>;
export function encrypt(
  data: ReadableStream<Bytes>,
  recipients: OneOrMore<LoadedRecipient>,
  options?: { armor?: boolean },
): Promise<ReadableStream<NewBytes>>;
export async function encrypt(
  data: unknown,
  recipients: unknown,
  options?: unknown,
  ...extra: unknown[]
): Promise<unknown> {
  refuseExtra(extra, 'encrypt');
  const convert = converterOf(data);
  const { armor = false } = toOptions(options, ['armor'], 'encrypt');
  if (typeof armor !== 'boolean')
    throw new KemError('ERR_ARGUMENT', `armor must be true or false, got ${describe(armor)}`);
  const list = toList(recipients, 'recipient');
  checkStanzaCount(list.length);
  const keys = list.flatMap((key) =>
    key instanceof RecipientKey ? key : parseRecipients(fileOf(key, 'A recipient')).map(recipientForOneFile),
  );
  return convert((source) => {
    const file = encryptFile(source, keys);
    return armor ? enarmor(file) : file;
  });
}

/**
 * Decrypts an age file, binary or armored, with the first identity that fits. A text may hold several. Bytes give
 * bytes, and a stream gives a stream. Every chunk of that stream is authentic, but the content is whole only once it
 * has closed.
 *
 * @throws `ERR_NOT_A_RECIPIENT` if no identity fits; `ERR_FILE_FORMAT` or `ERR_FILE_DAMAGED` for a bad file.
 */
export function decrypt(data: Bytes, identities: OneOrMore<LoadedIdentity>): Promise<NewBytes>;
export function decrypt(
  data: ReadableStream<Bytes>,
  identities: OneOrMore<LoadedIdentity>,
): Promise<ReadableStream<NewBytes>>;
export async function decrypt(data: unknown, identities: unknown, ...extra: unknown[]): Promise<unknown> {
  refuseExtra(extra, 'decrypt');
  const convert = converterOf(data);
  const keys = toList(identities, 'identity').flatMap<Pick<LoadedIdentity, 'unwrapFileKey'>>((key) =>
    key instanceof IdentityKey
      ? key
      : findIdentities(fileOf(key, 'An identity')).map((line) => deferIdentity(line)),
  );
  return convert((source) => decryptFile(source, keys));
}
