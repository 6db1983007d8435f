import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { decodeKey, encodeKey } from '../../ts/api/index.ts';
import { bitsOf, readBase64, writeBase64 } from '../../ts/keyfile/base64.ts';
import { SAVED } from '../age/support.ts';
import { expectError, fromHex, sha256, shake256 } from '../support/bytes.ts';
import { findKem } from '../support/kems.ts';
import {
  algorithm,
  decoded,
  der,
  derOf,
  fiveStrings,
  fixture,
  OID,
  pemOf,
  pkcs8,
  publicKey,
  sampleKey,
  secretKey,
  spki,
} from './support.ts';

const LABELS = { public: 'PUBLIC KEY', secret: 'PRIVATE KEY' };
const asPublic = ['mceliece348864f', 'public', sha256(publicKey)];
const asSecret = ['mceliece348864f', 'secret', sha256(secretKey)];

describe('what we write is frozen', () => {
  const headers = Object.entries(JSON.parse(fixture('headers.json')));
  test('for 18 sets', () => expect(headers).toHaveLength(18));

  test.each(headers)('%s: a header and the raw key, in lines of 64', (name, header) => {
    for (const type of ['public', 'secret']) {
      const key = sampleKey(findKem(name), type);
      const expected = Buffer.concat([fromHex(header[type]), key]);
      const pem = encodeKey(findKem(name), key);
      expect(sha256(pem)).toBe(sha256(pemOf(LABELS[type], expected)));
      for (const file of [pem, expected]) expect(decoded(file)).toEqual([name, type, sha256(key)]);
    }
  });

  test.each(['mceliece348864f', 'mceliece460896f'])('%s: a whole file, whose key works', (name) => {
    const kem = findKem(name);
    const keys = kem.keygen(new Uint8Array(32).map((_, i) => i));
    const file = fixture(`${name}.key.pem`);
    expect(encodeKey(kem, keys.secretKey)).toBe(file);
    const { cipherText, sharedSecret } = kem.encapsulate(decodeKey(encodeKey(kem, keys.publicKey)).key);
    expect(kem.decapsulate(cipherText, decodeKey(file).key)).toEqual(sharedSecret);
  });
});

describe('we read', () => {
  test.each([
    ['a raw key', pkcs8(OID, secretKey)],
    ['a nested key', pkcs8(OID, der(0x04, secretKey))],
    ['five strings', pkcs8(OID, fiveStrings(secretKey))],
    [
      'five strings and a wrong public key',
      pkcs8(OID, fiveStrings(secretKey, new Uint8Array(publicKey.length))),
    ],
    ['attributes', pkcs8(OID, secretKey, der(0xa0, der(0x30, '0603551d0f', der(0x31, '03020520'))))],
    ['version 2', der(0x30, '020101', algorithm(OID), der(0x04, secretKey))],
  ])('PKCS#8 with %s', (_, file) => {
    expect(decoded(file)).toEqual(asSecret);
    expect(decoded(pemOf('PRIVATE KEY', file))).toEqual(asSecret);
  });

  test.each([
    ['mceliece348864f', OID],
    ['hqc1v51', '2b0601040181b01a050901'],
  ])("a version 2 key of %s only if the public key in it is its secret key's", (name, oid) => {
    const [own, other] = [1, 2].map((byte) => findKem(name).keygen(new Uint8Array(32).fill(byte)));
    const file = (bytes) =>
      der(0x30, '020101', algorithm(oid), der(0x04, own.secretKey), der(0x81, '00', bytes));
    expect(decodeKey(file(own.publicKey))).toEqual({ name, type: 'secret', key: own.secretKey });
    const last = own.publicKey.with(-2, own.publicKey.at(-2) ^ 1);
    for (const wrong of [other.publicKey, last, own.publicKey.subarray(0, -1), new Uint8Array(0)]) {
      expectError(
        () => decodeKey(file(wrong)),
        'ERR_KEY_ENCODING',
        /public key in it is not its secret key's/,
      );
    }
  });

  test.each(['04821958', '30821958020100'])('a raw key that starts like a wrapper, with %s', (start) => {
    const key = Buffer.from(secretKey).fill(start, 0, start.length / 2, 'hex');
    expect(decoded(pkcs8(OID, key))[2]).toBe(sha256(key));
  });

  test.each([
    ['2b0601040181b01a050103', 'mceliece460896'],
    ['2b0601040181b01a05010a', 'mceliece8192128f'],
    ['2b0601040181c52a011201', 'mceliece6688128pc'],
    ['2b0601040181c52a011206', 'mceliece8192128pcf'],
  ])('the identifier %s, which we never write, as %s', (oid, name) => {
    const key = sampleKey(findKem(name), 'secret');
    expect(decoded(pkcs8(oid, key))).toEqual([name, 'secret', sha256(key)]);
  });

  test('any kind of bytes, and leave them as they were', () => {
    const file = pkcs8(OID, secretKey);
    const { buffer } = new Uint8Array([7, ...file, 7]);
    const foreign = runInNewContext('Uint8Array').from(file);
    for (const given of [new DataView(buffer, 1, file.length), buffer.slice(1, -1), foreign, file]) {
      decodeKey(given).key.fill(0);
      expect(decoded(given)).toEqual(asSecret);
    }
    expect(decodeKey(file).key.buffer.byteLength).toBe(secretKey.length);
  });

  test('the largest file there is, as PowerShell saves it', () => {
    const kem = findKem('mceliece8192128f');
    const key = sampleKey(kem, 'secret');
    const file = pkcs8('2b0601040181b01a05010a', fiveStrings(key, sampleKey(kem, 'public')));
    expect(decoded(SAVED['UTF-16 from PowerShell'](pemOf('PRIVATE KEY', file)))[2]).toBe(sha256(key));
  });
});

test.each(
  Object.entries({
    ...SAVED,
    'lines wrapped at 7 columns': (text) => text.replace(/.{7}/g, '$&\n'),
    'one line': (text) => text.replaceAll('\n', ' '),
    'no white space': (text) => text.replace(/\s/g, ''),
    'a JSON string': (text) => JSON.stringify(text.replaceAll('\n', '\r\n')).replaceAll('/', '\\/'),
    'an environment file': (text) => `KEY="${text.replaceAll('\n', '\\n')}"\n`,
    'a quoted mail': (text) => `Zoë wrote:\n${text.replace(/^/gm, '> > ')}\n-- \nSent by e-mail`,
    'a Markdown fence': (text) => `\`\`\`pem\n${text}\`\`\``,
    "a word processor's dashes": (text) => text.replaceAll('-----', '\u2014\u2013'),
    'dashes missed by the mouse': (text) => text.slice(5, -6),
    'no padding': (text) => text.replaceAll('=', ''),
    'a certificate beside it': (text) => pemOf('CERTIFICATE', Buffer.alloc(90)) + text,
    'no BEGIN and END lines': (text) => derOf(text).toString('base64'),
  }),
)('a key opens with %s', (_, save) => {
  expect(decoded(save(pemOf('PRIVATE KEY', pkcs8(OID, secretKey))))).toEqual(asSecret);
  expect(decoded(save(pemOf('PUBLIC KEY', spki(OID, publicKey))))).toEqual(asPublic);
});

describe('base64', () => {
  test('has its 64 characters and no others', () => {
    const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
    const codes = Array.from({ length: 0x10000 }, (_, code) => code);
    expect(codes.filter((code) => bitsOf(code) !== alphabet.indexOf(String.fromCharCode(code)))).toEqual([]);
  });

  test("agrees with Node's at every short length", () => {
    for (let length = 0; length < 100; length++) {
      const bytes = shake256(length, `${length}`);
      const text = Buffer.alloc(4 * Math.ceil(length / 3));
      writeBase64(text, bytes);
      expect(text.toString()).toBe(Buffer.from(bytes).toString('base64'));
      expect(readBase64(text)).toEqual(bytes);
    }
  });
});
