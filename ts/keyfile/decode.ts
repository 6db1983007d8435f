import { schemes } from '../api/kem.ts';
import { rawKeyOfLength } from '../api/raw-keys.ts';
import type { Bytes } from '../api/types.ts';
import { describe, isBytes, refuseExtra, toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { isDer } from './der.ts';
import { readKeyInfo } from './key-info.ts';
import { type Kind, kindsOf } from './kinds.ts';
import { readPem } from './pem.ts';
import { unreadable } from './refusal.ts';
import { checkKeySize, decodeText, type KeyFile } from './text.ts';
import type { DecodedKey } from './types.ts';

const ADVICE: Partial<Record<Kind['id'], string>> = {
  identity: '; give an age identity to codekem/age',
  recipient: '; give a recipient for files to codekem/age',
  foreign: ', and only SPKI and unencrypted PKCS#8 are read',
  certificate: '; take its public key out first',
  binary: ' but not DER, or binary that was read as text',
  text: ', with no BEGIN PUBLIC KEY or BEGIN PRIVATE KEY line',
};

/** Why a file is not read. `error` is the parser's, and stands unless the file is something else altogether. */
function refusal(file: KeyFile, error?: unknown): unknown {
  const kinds = kindsOf(file);
  const [{ id, name }] = kinds;
  const raw = typeof file !== 'string' && id === 'binary' && rawKeyOfLength(file.length);
  if (raw) return unreadable(`it has the length of ${raw}, and a raw key needs no decoding`);
  const isOther = (id === 'foreign' || id === 'certificate') && !kinds.some((kind) => kind.id === 'key info');
  return error && !isOther ? error : unreadable(`it is ${name}${ADVICE[id] ?? ''}`);
}

/** Compares by the KEM itself. A bundle that left that KEM out has no use for the key either. */
function checkPair({ name, key }: DecodedKey, publicKey: Uint8Array): void {
  const own = [...schemes.keys()].find((kem) => kem.name === name)?.getPublicKey(key) ?? publicKey;
  if (own.length === publicKey.length && own.every((byte, i) => byte === publicKey[i])) return;
  throw unreadable("the public key in it is not its secret key's, so one of the two is damaged");
}

function decodeDer(der: Uint8Array, label?: DecodedKey['type']): DecodedKey {
  const { publicKey, ...decoded } = readKeyInfo(der);
  try {
    if (label && label !== decoded.type) {
      throw unreadable(`it is labelled as a ${label} key, but holds a ${decoded.type} key`);
    }
    if (publicKey) checkPair(decoded, publicKey);
    return decoded;
  } catch (error) {
    decoded.key.fill(0);
    throw error;
  }
}

function decodeFile(file: KeyFile): DecodedKey | undefined {
  if (typeof file !== 'string' && isDer(file)) return decodeDer(file);
  const pem = readPem(decodeText(file));
  try {
    return pem && decodeDer(pem.der, pem.type);
  } finally {
    pem?.der.fill(0);
  }
}

/**
 * Reads an SPKI or unencrypted PKCS#8 key, as PEM or DER, as Bouncy Castle or Botan writes it.
 *
 * @param file The text, or the bytes of the file.
 * @throws `ERR_KEY_ENCODING` for a damaged file or one that holds no key; `ERR_UNSUPPORTED_KEM` for a key of
 * another algorithm; `ERR_LIMIT` past 8 MiB.
 * @example
 * const { name, type, key } = decodeKey(await readFile('alice.pem'));
 */
export function decodeKey(file: string | Bytes): DecodedKey;
export function decodeKey(given: unknown, ...extra: unknown[]): DecodedKey {
  refuseExtra(extra, 'decodeKey');
  if (typeof given !== 'string' && !isBytes(given)) {
    throw new KemError('ERR_ARGUMENT', `decodeKey takes text or a file's bytes, got ${describe(given)}`);
  }
  const file = typeof given === 'string' ? given : toBytes(given, 'The key file');
  checkKeySize(file);
  try {
    const decoded = decodeFile(file);
    if (decoded) return decoded;
  } catch (error) {
    throw refusal(file, error);
  }
  throw refusal(file);
}
