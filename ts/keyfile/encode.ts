import { toPublicKey, toSecretKey } from '../api/inputs.ts';
import { schemes, toKem } from '../api/kem.ts';
import type { Bytes, Kem } from '../api/types.ts';
import { refuseExtra, toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { algorithms } from './algorithms.ts';
import { writeKeyInfo } from './key-info.ts';
import { writePem } from './pem.ts';

/**
 * Writes a public key as SPKI, or a secret key as unencrypted PKCS#8, in PEM. The key's length tells which.
 *
 * @throws `ERR_UNSUPPORTED_KEM` if `kem` has no object identifier.
 * @example
 * const pem = encodeKey(mceliece6688128f, publicKey);
 */
export function encodeKey(kem: Kem, key: Bytes): string;
export function encodeKey(kem: Kem, key: unknown, ...extra: unknown[]): string {
  refuseExtra(extra, 'encodeKey');
  const scheme = schemes.get(toKem(kem, 'encodeKey'));
  const algorithm = algorithms().find(({ name }) => name === kem.name);
  if (scheme === undefined || algorithm === undefined) {
    const message = `${kem.name} has no object identifier, so no key file can name it`;
    throw new KemError('ERR_UNSUPPORTED_KEM', `${message}. Store the raw key with the set's name`);
  }

  // A key of neither length is refused as the kind that it is nearer to.
  const { length } = toBytes(key, 'The key');
  const { publicKey, secretKey } = scheme.lengths;
  const type = Math.abs(length - publicKey) < Math.abs(length - secretKey) ? 'public' : 'secret';
  const der = writeKeyInfo(algorithm, type, (type === 'public' ? toPublicKey : toSecretKey)(scheme, key));
  try {
    return writePem(type, der);
  } finally {
    der.fill(0);
  }
}
