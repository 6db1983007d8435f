import { describe, expect, test } from 'vitest';
import { hqc1v51, hqc3v51, hqc5v51 } from '../../ts/api/index.ts';
import { flip, fromHex, hex, sha256 } from '../support/bytes.ts';
import { nistRecords } from '../support/nist-drbg.ts';
import { outsideVectors } from './outside.ts';

/** The SHA-256 of the designers' files of 100 known answers, version 5.1.0. */
const SETS = [
  { kem: hqc1v51, level: 1, published: 'c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e' },
  { kem: hqc3v51, level: 3, published: '7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff' },
  { kem: hqc5v51, level: 5, published: 'e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb' },
];

describe.each(SETS)('$kem.name', ({ kem, level, published }) => {
  test('100 known answers have the published digest', () => {
    const records = nistRecords(kem, 100);
    const lines = (record) =>
      Object.entries(record).map(([key, value]) => `${key} = ${hex(value).toUpperCase()}\n`);
    const body = records.map((record, count) => `count = ${count}\n${lines(record).join('')}\n`).join('');
    expect(sha256(`# HQC-${level}\n\n${body}`)).toBe(published);
    for (const { ct, sk, ss } of records) expect(hex(kem.decapsulate(ct, sk))).toBe(hex(ss));
  });

  test.each(outsideVectors(level))('outside vector %#', (vector) => {
    const { publicKey, secretKey } = kem.keygen(fromHex(vector.keygen_random));
    const left = [...fromHex(vector.encaps_random)];
    const random = (length) => Uint8Array.from(left.splice(0, length));
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random });
    expect(vector).toMatchObject({
      pk_sha256: sha256(publicKey),
      sk_sha256: sha256(secretKey),
      ct_sha256: sha256(cipherText),
      ss: hex(sharedSecret),
    });
    for (const { flip_bits, ss } of [{ ...vector, flip_bits: [] }, ...vector.corrupt]) {
      expect(hex(kem.decapsulate(flip_bits.reduce(flip, cipherText), secretKey))).toBe(ss);
    }
  });
});
