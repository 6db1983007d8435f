// Stands for ts/api/hybrid/hashes.ts in the command, and for the parts of @noble/hashes that age-encryption uses. In a
// new process, JavaScript's hashes take longer than the KEMs.
import { createHash, createHmac, scryptSync } from 'node:crypto';
import type { Hash } from '../../api/hybrid/hashes.ts';

export const newSha256 = (): Hash => createHash('sha256');
export const newSha3 = (): Hash => createHash('sha3-256');
export const newShake256 = (outputLength: number): Hash => createHash('shake256', { outputLength });

export const sha256 = 'sha256';
type Name = typeof sha256;

export const hmac = (name: Name, key: Uint8Array, message: Uint8Array): Uint8Array =>
  createHmac(name, key).update(message).digest();

/** RFC 5869, for the one block that age ever asks of it. Node's own would first load its key objects. */
export function hkdf(name: Name, secret: Uint8Array, salt: Uint8Array | undefined, info: Uint8Array) {
  const key = hmac(name, salt ?? new Uint8Array(0), secret);
  const block = hmac(name, key, Uint8Array.of(...info, 1));
  key.fill(0);
  return block;
}

export function scrypt(
  passphrase: string,
  salt: Uint8Array,
  { dkLen, ...cost }: Record<'N' | 'r' | 'p' | 'dkLen', number>,
) {
  return scryptSync(passphrase, salt, dkLen, { ...cost, maxmem: 2 ** 31 });
}

/** Only age's own kinds of key need these. */
export const [extract, expand] = [undefined, undefined];
