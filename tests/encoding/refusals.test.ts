import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import {
  decodeKey,
  encodeKey,
  mceliece348864f as kem,
  mceliece460896,
  mceliece6960119,
} from '../../ts/api/index.ts';
import { alice } from '../age/support.ts';
import { expectError, hex } from '../support/bytes.ts';
import { findKem } from '../support/kems.ts';
import {
  algorithm,
  der,
  fiveStrings,
  OID,
  pemOf,
  pkcs8,
  publicKey,
  secretKey,
  spki,
  VERSION,
} from './support.ts';

const file = pkcs8(OID, secretKey);
const pem = encodeKey(kem, secretKey);
const joined = (start, rest) => Buffer.concat([Buffer.from(start, 'hex'), rest]);
const ed25519 = generateKeyPairSync('ed25519');
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const asPem = { type: 'pkcs8', format: 'pem' };

describe('decodeKey names the cause', () => {
  test.each([
    ['no text', ' \n', /it is empty/],
    ['no bytes', new Uint8Array(0), /it is empty/],
    ['prose', 'My key is attached', /no BEGIN PUBLIC KEY or BEGIN PRIVATE KEY line/],
    ['a path', 'keys/alice.pem', /a file's name/],
    ['hex', hex(file), /looks like hex/],
    ['DER read as text', file.toString(), /binary that was read as text/],
    ['a raw secret key', secretKey, /length of a mceliece348864 secret key/],
    ['a raw key that starts like DER', joined('3082', publicKey.subarray(2)), /mceliece348864 public key/],
    ['an identity', alice.keyFile, /age identity/],
    ['a recipient', alice.recipient, /recipient for files/],
    ['a certificate', pemOf('CERTIFICATE', file), /certificate/],
    ['a password', ec.privateKey.export({ ...asPem, cipher: 'aes-128-cbc', passphrase: 'x' }), /password/],
    ['another label', ec.privateKey.export({ ...asPem, type: 'sec1' }), /a PEM key of another format/],
    ['two keys', encodeKey(kem, publicKey) + pem, /more than one key/],
    ['no first line', pem.slice(pem.indexOf('\n')), /BEGIN line is missing/],
    ['no last line', pem.slice(0, pem.lastIndexOf('-----END')), /no matching END line/],
    ['another last line', pem.replace('END PRIVATE', 'END PUBLIC'), /no matching END line/],
    ['an empty block', pemOf('PUBLIC KEY', Buffer.alloc(0)), /nothing between/],
    ['a lost line', pem.split('\n').toSpliced(5, 1).join('\n'), /cut short/],
    ['a line twice', pem.replace(/\n.{64}(\n.{64})/, '$&$1'), /stray bytes/],
    ['an ellipsis', pem.replace(/\n.{64}/, '$&…'), /not base64/],
    ['a letter that is base64 in its low byte', pem.replace('\nM', '\n\u014d'), /not base64/],
    ['padding inside', pem.replace(/\n.{64}/, '$&=='), /not base64/],
    ['a secret labelled public', pemOf('PUBLIC KEY', file), /labelled as a public key, but holds a secret/],
    ['a trailing byte', Buffer.concat([file, Buffer.of(0)]), /stray bytes follow the outer/],
    ['a trailing field', pkcs8(OID, secretKey, '0500'), /stray bytes follow the secret key/],
    ['an indefinite length', joined('3080', file.subarray(4)), /not in DER's form/],
    ['a padded length', joined('308300', file.subarray(2)), /not in DER's form/],
    ['a length of 4 GiB', joined('3084ffffffff', file.subarray(4)), /cut short/],
    ['a later version', der(0x30, '020102', algorithm(OID), der(0x04, secretKey)), /version is unknown/],
    ['parameters', der(0x30, VERSION, algorithm(OID, '0500'), der(0x04, secretKey)), /takes no parameters/],
    ['unused bits', der(0x30, algorithm(OID), der(0x03, '01', publicKey)), /whole number of bytes/],
    ['a padded identifier', pkcs8('2b0601040181b01a05018002', secretKey), /identifier is malformed/],
    ['an unfinished identifier', pkcs8(`${OID}81`, secretKey), /identifier is malformed/],
    ['an endless identifier', pkcs8(hex(secretKey), secretKey), /identifier is malformed/],
    ['a key of another set', spki('28818c7102020601', publicKey), /mceliece460896.*524160.*holds 261120/],
    ['a public key wrapped twice', spki(OID, der(0x04, publicKey)), /261120 bytes, but it holds 261125/],
    ['a seed for a key', pkcs8(OID, secretKey.subarray(0, 32)), /6492 bytes, but it holds 32/],
    ['a nested key too long', pkcs8(OID, der(0x04, secretKey, '00')), /holds 6493/],
    ['five strings too short', pkcs8(OID, fiveStrings(secretKey.subarray(1))), /holds 6491/],
  ])('%s', (_, given, message) => expectError(() => decodeKey(given), 'ERR_KEY_ENCODING', message));

  test.each([
    ['Ed25519', ed25519.publicKey.export({ type: 'spki', format: 'der' }), /for Ed25519/],
    ['P-256', ec.privateKey.export(asPem), /for elliptic curves/],
    ['an unknown one', pkcs8('28818c7102020611', secretKey), /identifier 1\.0\.18033\.2\.2\.6\.17\)/],
  ])('a key of another algorithm: %s', (_, given, message) => {
    expectError(() => decodeKey(given), 'ERR_UNSUPPORTED_KEM', message);
  });

  test('every truncation of a file', () => {
    for (let length = 0; length < file.length; length++) {
      expectError(() => decodeKey(file.subarray(0, length)), 'ERR_KEY_ENCODING');
    }
  });

  test('an argument of another type, or one too many', () => {
    for (const given of [undefined, null, 7, { key: pem }, [pem], Promise.resolve(pem)]) {
      expectError(() => decodeKey(given), 'ERR_ARGUMENT', /takes text or a file's bytes/);
    }
    expectError(() => decodeKey(pem, 'password'), 'ERR_ARGUMENT', /too many/);
  });
});

describe('the limits', () => {
  test('8 MiB are read, and one byte more is not', () => {
    const padded = pem.padStart(8 << 20, 'a well-known preamble\n');
    expect(decodeKey(padded).key).toEqual(secretKey);
    for (const given of [`${padded} `, Buffer.from(`${padded} `)]) {
      expectError(() => decodeKey(given), 'ERR_LIMIT', /8 MiB/);
    }
  });

  test('nesting ends at the first element that a key file does not have', () => {
    const depth = 500_000;
    const nest = Buffer.alloc(5 * depth);
    for (let at = 0; at < nest.length; at += 5)
      nest.writeUIntBE(0x3083 * 2 ** 24 + nest.length - at - 5, at, 5);
    expectError(() => decodeKey(nest), 'ERR_KEY_ENCODING', /the public key is missing/);
    expectError(() => decodeKey(pkcs8(OID, nest)), 'ERR_KEY_ENCODING', /the version is missing/);
  });
});

describe('encodeKey refuses', () => {
  test.each(['mceliece348864pc', 'mceliece348864pcf'])('%s, which has no identifier', (name) => {
    expectError(() => encodeKey(findKem(name), secretKey), 'ERR_UNSUPPORTED_KEM', /no object identifier/);
  });

  test.each([
    ['a name for a KEM', [kem.name, secretKey], 'ERR_ARGUMENT', /takes a KEM first.*got a string/],
    ['swapped arguments', [secretKey, kem], 'ERR_ARGUMENT', /takes a KEM first/],
    ['a key pair', [kem, { publicKey, secretKey }], 'ERR_ARGUMENT', /must be bytes/],
    ['a format', [kem, secretKey, 'der'], 'ERR_ARGUMENT', /too many/],
    ['a key of another set', [mceliece460896, secretKey], 'ERR_LENGTH', /a mceliece348864 secret key/],
    ['a short public key', [kem, publicKey.subarray(1)], 'ERR_LENGTH', /public key.*1 byte too short/],
    ['a wiped key', [kem, new Uint8Array(secretKey.length)], 'ERR_SECRET_KEY', /all zeros/],
    ['padding bits', [mceliece6960119, Buffer.alloc(1047319, 0xff)], 'ERR_PUBLIC_KEY', /padding bit/],
  ])('%s', (_, args, code, message) => expectError(() => encodeKey(...args), code, message));
});
