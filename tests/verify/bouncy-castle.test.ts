// Keys and secrets cross to Bouncy Castle 1.87 and back, for HQC and its 16 Classic McEliece sets.
import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeKey, encodeKey } from '../../ts/api/index.ts';
import { ALL } from '../support/depth.ts';
import { kems } from '../support/kems.ts';
import { askBouncyCastle } from './support/bouncy-castle.ts';

const shared = kems.filter(({ name }) => /^mceliece(?!348864)|^hqc/.test(name));
/** Its Classic McEliece key generation takes seconds, so by default it makes one such key. */
const theirKeygens = ALL ? shared : shared.filter(({ name }) => /^mceliece460896f$|^hqc/.test(name));

const ask = (requests) => askBouncyCastle(new URL('bouncy-castle.java', import.meta.url), requests);
const bytes = (hex) => Buffer.from(hex, 'hex');
const hex = (data) => Buffer.from(data).toString('hex');
const digest = (data) => createHash('sha256').update(data).digest();

const ours = new Map();
const theirs = new Map();

beforeAll(async () => {
  const requests = new Map();
  for (const kem of shared) {
    const keys = kem.keygen(digest(kem.name));
    const [publicPem, secretPem] = [keys.publicKey, keys.secretKey].map((key) => encodeKey(kem, key));
    const { cipherText, sharedSecret } = kem.encapsulate(keys.publicKey);
    const damaged = cipherText.with(0, cipherText[0] ^ 1);
    ours.set(kem, { ...keys, publicPem, secretPem, sharedSecret, damaged });
    requests.set(`${kem.name} encapsulate`, ['encapsulate', kem.name, Buffer.from(publicPem)]);
    requests.set(`${kem.name} decapsulate`, ['decapsulate', kem.name, Buffer.from(secretPem), cipherText]);
    requests.set(`${kem.name} reject`, ['decapsulate', kem.name, Buffer.from(secretPem), damaged]);
  }
  for (const { name } of theirKeygens) requests.set(`${name} keygen`, ['keygen', name, digest(name)]);
  const replies = await ask([...requests.values()]);
  for (const [i, request] of [...requests.keys()].entries()) theirs.set(request, replies[i]);
});

test('there are 19 shared sets', () => expect(shared).toHaveLength(19));

describe.each(shared)('$name', (kem) => {
  test('it encapsulates to our public key file, and writes the same file', () => {
    const { secretKey, publicPem } = ours.get(kem);
    const [cipherText, sharedSecret, written] = theirs.get(`${kem.name} encapsulate`);
    expect(hex(kem.decapsulate(bytes(cipherText), secretKey))).toBe(sharedSecret);
    expect(digest(bytes(written))).toEqual(digest(publicPem));
  });

  test('it decapsulates with our secret key file, and writes the same file', () => {
    const { sharedSecret, secretPem } = ours.get(kem);
    const [recovered, written] = theirs.get(`${kem.name} decapsulate`);
    expect(recovered).toBe(hex(sharedSecret));
    expect(digest(bytes(written))).toEqual(digest(secretPem));
  });

  test('it rejects a damaged ciphertext with the same secret', () => {
    const { damaged, secretKey } = ours.get(kem);
    expect(theirs.get(`${kem.name} reject`)[0]).toBe(hex(kem.decapsulate(damaged, secretKey)));
  });
});

test.each(theirKeygens)('the $name files that it makes from a seed hold our keys of that seed', (kem) => {
  const [publicKey, secretKey] = theirs.get(`${kem.name} keygen`).map((file) => decodeKey(bytes(file)));
  const summary = ({ name, type, key }) => [name, type, digest(key)];
  expect(summary(publicKey)).toEqual([kem.name, 'public', digest(ours.get(kem).publicKey)]);
  expect(summary(secretKey)).toEqual([kem.name, 'secret', digest(ours.get(kem).secretKey)]);
});
