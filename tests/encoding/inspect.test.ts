import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { encodeKey, hqc1v51, mceliece348864f as kem } from '../../ts/api/index.ts';
import { SAVED, SEED } from '../age/support.ts';
import { expectFailure, succeeded, workspace } from '../cli/support.ts';
import { flip, sha256 } from '../support/bytes.ts';
import { derOf, fiveStrings, OID, pkcs8 } from './support.ts';

const { publicKey, secretKey } = kem.keygen(SEED);
const [publicPem, secretPem] = [publicKey, secretKey].map((key) => encodeKey(kem, key));
const inspect = (input) => workspace().sh('codekem inspect -', { input });

test.each([
  ['public key (SPKI, PEM)', `Here it is:\n${publicPem}`],
  ['public key (SPKI, DER)', derOf(publicPem)],
  ['secret key (PKCS#8, PEM)', SAVED['UTF-16 from PowerShell'](secretPem)],
  ['secret key (PKCS#8, PEM)', derOf(secretPem).toString('base64')],
  ['secret key (PKCS#8, DER)', pkcs8(OID, fiveStrings(secretKey, publicKey))],
])('inspect knows a %s, and prints nothing else of it', (type, file) => {
  const { stdout } = succeeded(inspect(file));
  expect(stdout.trim().split(/\s*\n\s*|:\s+/)).toEqual([
    ...['Type', type],
    ...['KEM', kem.name],
    ...['Public key SHA-256', sha256(publicKey)],
  ]);
});

test('an HQC secret key, whose SEQUENCE is short, is read as bare base64 too', () => {
  const { stdout } = succeeded(inspect(derOf(encodeKey(hqc1v51, SEED)).toString('base64')));
  expect(stdout).toContain(sha256(hqc1v51.getPublicKey(SEED)));
});

test.each([
  ['a damaged secret key', encodeKey(kem, flip(secretKey, 999)), /secret key is damaged/],
  ['half a file', derOf(publicPem).subarray(0, 99_999), /cut short/],
  [
    'another algorithm',
    generateKeyPairSync('x25519').publicKey.export({ type: 'spki', format: 'pem' }),
    /X25519/,
  ],
])('inspect refuses %s', (_, file, message) => expectFailure(inspect(file), message));
