import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { encodeKey, hqc1v51 } from '../../ts/api/index.ts';
import { kindsOf } from '../../ts/keyfile/kinds.ts';
import { fixture, SAVED, sample } from '../age/support.ts';
import { der, derOf, OID, pemOf, pkcs8, publicKey, secretKey, spki, VERSION } from '../encoding/support.ts';
import { expectFailure, workspace } from './support.ts';

const held = (file) => kindsOf(Buffer.from(file)).find(({ isKey }) => isKey)?.name;

const hqc = hqc1v51.keygen(sample(32));
const ours = {
  'a Classic McEliece public key': pemOf('PUBLIC KEY', spki(OID, publicKey)),
  'a Classic McEliece secret key': pemOf('PRIVATE KEY', pkcs8(OID, secretKey)),
  'an HQC public key': encodeKey(hqc1v51, hqc.publicKey),
  'an HQC secret key': encodeKey(hqc1v51, hqc.secretKey),
};
const curve = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
const format = 'pem';
const foreign = {
  SPKI: curve.publicKey.export({ format, type: 'spki' }),
  'PKCS#8': generateKeyPairSync('ed25519').privateKey.export({ format, type: 'pkcs8' }),
  'encrypted PKCS#8': curve.privateKey.export({
    format,
    type: 'pkcs8',
    cipher: 'aes-128-cbc',
    passphrase: 'x',
  }),
  'SEC 1': curve.privateKey.export({ format, type: 'sec1' }),
  'PKCS#1': rsa.privateKey.export({ format, type: 'pkcs1' }),
};

test.each(Object.entries({ ...ours, ...foreign }))('%s is found in every form', async (_, pem) => {
  for (const bytes of [derOf(pem), derOf(pem).subarray(0, 30)])
    expect(await held(bytes)).toMatch(/^a DER key/);
  const forms = [
    ...Object.values(SAVED).map((save) => save(pem)),
    derOf(pem).toString('base64'),
    JSON.stringify(pem),
    pem.replace(/^/gm, '> '),
    pem.replaceAll('-----', '\u2014'),
  ];
  for (const form of forms) expect(await held(form)).toMatch(/^a PEM key/);
});

test.each(Object.entries(ours))('%s is found behind other text', async (_, pem) => {
  expect(await held(`# Zoë's key\n${pem}`)).toBe('a PEM key');
});

test.each([
  ['-----BEGIN PGP PRIVATE KEY BLOCK-----\n\nlQ', 'a PEM key of another format'],
  ['ecdsa-sha2-nistp256 AAAAE2VjZHNh', 'an SSH key'],
  ['ssh-ed25519 AAAAC3Nz', 'an SSH key'],
])('%j is found', async (text, name) => expect(await held(text)).toBe(name));

test.each([
  ['nothing', ''],
  ['text that starts like a SEQUENCE', '0102 is the code\n'],
  ['text that starts like base64', 'MINUTES OF THE MEETING OF THE BOARD\n'],
  ['text that starts like a label', 'BEGIN WITH THE KEY: it is under the mat\n'],
  ['text about keys', 'A file that has -----BEGIN PUBLIC KEY----- is PEM.\n'],
  ['settings that quote a foreign key', JSON.stringify({ user: 'app', key: foreign['PKCS#8'] })],
  ['a certificate', der(0x30, der(0x30, der(0xa0, VERSION), sample(300)))],
  ['an encrypted file', fixture('message.age')],
])('%s may be replaced', async (_, file) => expect(await held(file)).toBeUndefined());

test('the command keeps a DER key', () => {
  const { sh, read, write } = workspace();
  const key = derOf(ours['an HQC secret key']);
  write('key.der', key);
  const result = sh('codekem decrypt -i alice.key -o key.der message.age');
  expectFailure(result, "'key.der' holds a DER key, and keys are never overwritten");
  expect(read('key.der')).toEqual(key);
});

test('the command says that a DER key is not one for files', () => {
  const { sh, write } = workspace();
  write('key.der', derOf(ours['an HQC public key']));
  expectFailure(sh('codekem encrypt -r key.der'), 'this is a DER key; files need a key from');
});
