// A protected key: an age file whose one stanza is scrypt's, and whose content is a key file.
import { clean, concatBytes } from '@noble/hashes/utils.js';
import { armor, Decrypter, Encrypter, type Stanza } from 'age-encryption';
import { kindsOf } from '../keyfile/kinds.ts';
import { decodeText, type KeyFile } from '../keyfile/text.ts';
import { describe } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { readHeader, stanzasOf } from './header.ts';
import { findIdentities } from './identity.ts';
import { openPayload } from './payload.ts';
import { ByteReader } from './reader.ts';

/** scrypt takes 2^factor kB of memory, and time in proportion. */
const WORK_FACTOR = 18;
const MOST_WORK_FACTOR = 20;

export function toPassphrase(value: unknown): string {
  if (value === undefined || value === '') {
    throw new KemError('ERR_PASSPHRASE', `The passphrase is ${value === '' ? 'empty' : 'missing'}`);
  }
  if (typeof value === 'string') return value;
  throw new KemError('ERR_ARGUMENT', `The passphrase must be a string, got ${describe(value)}`);
}

/** The file as it is, if the age command could read it so, and else its identities alone. */
function tidy(file: KeyFile): string {
  const identities = findIdentities(file);
  const lines = decodeText(file).trimEnd().split('\n');
  const isTidy = lines.every((line) => /^(#.*|AGE-[A-Z\d-]+|)$/.test(line));
  if (isTidy && identities.every((line) => lines.includes(line))) return `${lines.join('\n')}\n`;
  const other = kindsOf(file).find(({ id, isKey }) => isKey && id !== 'identity' && id !== 'recipient');
  if (!other) return `${identities.join('\n')}\n`;
  throw new KemError(
    'ERR_IDENTITY',
    `This also holds ${other.name}, which would be lost; protect each by itself`,
  );
}

export async function protect(file: KeyFile, passphrase: string): Promise<string> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  encrypter.setScryptWorkFactor(WORK_FACTOR);
  return armor.encode(await encrypter.encrypt(tidy(file)));
}

function checkWork(stanzas: readonly Stanza[]): void {
  const factor = Number(stanzas[0]?.args[2]);
  if (stanzas.length > 1 || !(factor >= 1)) {
    throw new KemError(
      'ERR_FILE_FORMAT',
      'The protected key is malformed: it must have just one scrypt stanza',
    );
  }
  if (factor <= MOST_WORK_FACTOR) return;
  const limit = `the limit is a work factor of ${MOST_WORK_FACTOR}, which takes 1 GiB`;
  throw new KemError('ERR_LIMIT', `The protected key demands too much work of scrypt: ${limit}`);
}

async function fileKeyOf(header: Uint8Array, passphrase: string): Promise<Uint8Array> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  // The library's errors can be told apart only by their wording. It comes to this identity if the first failed.
  decrypter.addIdentity({
    unwrapFileKey() {
      throw new KemError('ERR_PASSPHRASE', 'The passphrase is wrong, or the protected key is damaged');
    },
  });
  return decrypter.decryptHeader(header).catch((error) => {
    if (error instanceof KemError) throw error;
    if (error instanceof RangeError)
      throw new KemError('ERR_LIMIT', 'There is no room for the memory that scrypt needs');
    throw new KemError('ERR_FILE_DAMAGED', "The protected key's header is damaged");
  });
}

/**
 * Checks a protected key's header before anyone is asked for its passphrase. The result takes that, and gives the
 * identities. It is no callback, because webpack's minifier inlines one here with the wrong variable.
 */
export async function readProtected(sealed: Uint8Array): Promise<(passphrase: string) => Promise<string[]>> {
  const copy = new Uint8Array(sealed);
  const input = new ByteReader(
    (async function* () {
      yield copy;
    })(),
  );
  const header = await readHeader(input);
  checkWork(await stanzasOf(header));
  return async (passphrase) => identitiesIn(input, await fileKeyOf(header, passphrase));
}

async function identitiesIn(input: ByteReader, fileKey: Uint8Array): Promise<string[]> {
  const secrets = [fileKey];
  try {
    for await (const part of openPayload(input, fileKey)) secrets.push(part);
    const content = concatBytes(...secrets.slice(1));
    secrets.push(content);
    return findIdentities(content);
  } finally {
    clean(...secrets);
  }
}
