// What is particular to `withXWing`. tests/kem holds it to all that every Kem promises.
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { loadRecipient } from '../../ts/age/index.ts';
import { withXWing } from '../../ts/api/hybrid/index.ts';
import { encodeKey, hqc1v51 } from '../../ts/api/index.ts';
import { mdpcNiederreiter4801 } from '../../ts/api/mdpc/index.ts';
import { XWingInstance } from '../../ts/runtime/x-wing.ts';
import { fixture, SEED } from '../age/support.ts';
import { expectError, flip, hex, seeded, sha256 } from '../support/bytes.ts';
import { findKem, smallKems } from '../support/kems.ts';
import { hash, modelOf } from './model.ts';

const frozen = JSON.parse(readFileSync(new URL('../fixtures/hybrid/vectors.json', import.meta.url), 'utf8'));

test('there are frozen vectors for each family', () => expect(Object.keys(frozen)).toHaveLength(7));

test.each(Object.entries(frozen))('the frozen vector of %s', (name, vector) => {
  const kem = withXWing(findKem(name));
  const { publicKey, secretKey } = kem.keygen(SEED);
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random: seeded(name) });
  expect({
    publicKeySha256: sha256(publicKey),
    cipherTextSha256: sha256(cipherText),
    sharedSecret: hex(sharedSecret),
    rejectionSecret: hex(kem.decapsulate(flip(cipherText, 0), secretKey)),
  }).toEqual(vector);
});

test.each(smallKems)('$name agrees with the model, also when either half is damaged', (inner) => {
  const [kem, model] = [withXWing(inner), modelOf(inner, SEED)];
  const { publicKey, secretKey } = kem.keygen(SEED);
  expect([kem.name, kem.security.reusableKeys]).toEqual([`${inner.name}-xwing`, inner.security.reusableKeys]);
  expect([sha256(publicKey), secretKey]).toEqual([sha256(model.publicKey), SEED]);
  const sent = kem.encapsulate(publicKey, { random: seeded(1) });
  expect(sent).toEqual(model.encapsulate(seeded(1)));
  // The code's half, ML-KEM's, and X25519's.
  for (const byte of [0, inner.lengths.cipherText, kem.lengths.cipherText - 9]) {
    const damaged = flip(sent.cipherText, 8 * byte);
    expect(kem.decapsulate(damaged, secretKey)).toEqual(model.decapsulate(damaged));
    expect(kem.decapsulate(damaged, secretKey)).not.toEqual(sent.sharedSecret);
  }
});

const kem = withXWing(hqc1v51);
const { publicKey, secretKey } = kem.keygen(SEED);
const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
const lowOrder = (bytes) => bytes.slice().fill(0, -32);

test("a seed gives the keys of an identity's recipient", async () => {
  const halves = [publicKey.subarray(0, -1216), publicKey.subarray(-1216)];
  expect(hex(hash('sha256', 32, [1], 'hqc1v51', ...halves))).toBe(
    (await loadRecipient(fixture('hqc.pub'))).fingerprint,
  );
});

describe('it refuses', () => {
  test.each([
    ['an ML-KEM key out of range', publicKey.slice().fill(0xff, 2241, 2244)],
    ['an X25519 key of low order', lowOrder(publicKey)],
  ])('%s', (_, key) => {
    for (const call of [kem.encapsulate, kem.loadPublicKey])
      expectError(() => call(key), 'ERR_PUBLIC_KEY', /X-Wing key/);
  });

  test('a share of low order', () => {
    expectError(() => kem.decapsulate(lowOrder(cipherText), secretKey), 'ERR_CIPHERTEXT', /low order/);
  });

  test("the bare KEM's key, by name", () => {
    expectError(() => kem.encapsulate(hqc1v51.keygen().publicKey), 'ERR_LENGTH', /an hqc1v51 public key/);
  });

  test('what is no KEM, and a key file', () => {
    for (const other of ['hqc1v51', undefined, { ...hqc1v51 }])
      expectError(() => withXWing(other), 'ERR_ARGUMENT', /takes a KEM/);
    expectError(() => withXWing(hqc1v51, {}), 'ERR_ARGUMENT', /too many/);
    expectError(
      () => encodeKey(kem, publicKey),
      'ERR_UNSUPPORTED_KEM',
      /hqc1v51-xwing has no object identifier/,
    );
  });
});

test('a single-use key works once, and is not spent on what is no ciphertext', () => {
  const once = withXWing(mdpcNiederreiter4801);
  const keys = once.keygen();
  const sent = once.encapsulate(keys.publicKey);
  const key = once.loadSecretKey(keys.secretKey);
  for (const bad of [lowOrder(sent.cipherText), sent.cipherText.with(600, 0xff)]) {
    expectError(() => key.decapsulate(bad), 'ERR_CIPHERTEXT');
  }
  expect(key.decapsulate(sent.cipherText)).toEqual(sent.sharedSecret);
  expectError(() => key.decapsulate(sent.cipherText), 'ERR_KEY_SPENT');
});

test("X-Wing's seed, draws and secrets are zero after use", ({ onTestFinished }) => {
  onTestFinished(() => vi.restoreAllMocks());
  const [keys, sends, opens] = ['publicKey', 'encapsulate', 'decapsulate'].map(
    (call) => vi.spyOn(XWingInstance.prototype, call).mock,
  );
  kem.encapsulate(publicKey);
  expect(kem.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
  const secrets = [
    keys.calls[0][0],
    sends.calls[0][1],
    sends.results[0].value.sharedSecret,
    opens.calls[0][1],
    opens.results[0].value,
  ];
  expect(secrets.map((bytes) => bytes.some(Boolean))).toEqual(Array(5).fill(false));
});
