// The adapter, inside the package that it is for.
import { createDecipheriv, createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as hpke from 'hpke';
import { describe, expect, test } from 'vitest';
import { hpkeKem } from '../../ts/api/hpke.ts';
import { withXWing } from '../../ts/api/hybrid/index.ts';
import { hqc1v51, mceliece348864f } from '../../ts/api/index.ts';
import { bike1v51 } from '../../ts/api/mdpc/index.ts';
import { SEED } from '../age/support.ts';
import { expectError, flip, fromHex, hex, sha256, shake256 } from '../support/bytes.ts';
import { hash, modelOf } from './model.ts';

const text = (string) => new TextEncoder().encode(string);
const suiteOf = (kem, id = 0xff01) =>
  new hpke.CipherSuite(hpkeKem(kem, id), hpke.KDF_HKDF_SHA256, hpke.AEAD_AES_256_GCM);
const [message, aad, info] = ['message', 'associated', 'info'].map(text);
const MODES = { base: {}, PSK: { psk: SEED, pskId: text('id') } };

describe.each([withXWing(hqc1v51), hqc1v51, mceliece348864f])('$name', (kem) => {
  const suite = suiteOf(kem);

  test.each(Object.entries(MODES))(
    'has contexts, associated data and exporters in %s mode',
    async (_, mode) => {
      const keys = await suite.GenerateKeyPair();
      const { encapsulatedSecret, ctx: sender } = await suite.SetupSender(keys.publicKey, { info, ...mode });
      const sealed = [await sender.Seal(message, aad), await sender.Seal(aad)];
      const receiver = await suite.SetupRecipient(keys, encapsulatedSecret, { info, ...mode });
      await expect(receiver.Open(sealed[0], info)).rejects.toThrow(hpke.OpenError);
      expect([await receiver.Open(sealed[0], aad), await receiver.Open(sealed[1])]).toEqual([message, aad]);
      expect(await receiver.Export(info, 40)).toEqual(await sender.Export(info, 40));
    },
  );

  test("serialises the KEM's own keys, and derives them as documented", async () => {
    const ikm = shake256(kem.lengths.secretKey, 'ikm');
    const expected = kem.keygen(hash('shake256', kem.lengths.seed, 'codekem/v1 hpke', kem.name, ikm));
    const keys = await suite.DeriveKeyPair(ikm, true);
    const bytes = [
      await suite.SerializePublicKey(keys.publicKey),
      await suite.SerializePrivateKey(keys.privateKey),
    ];
    expect(bytes.map(sha256)).toEqual([expected.publicKey, expected.secretKey].map(sha256));
    const [publicKey, privateKey] = [
      await suite.DeserializePublicKey(bytes[0]),
      await suite.DeserializePrivateKey(bytes[1]),
    ];
    for (const given of bytes) given.fill(0);
    const { encapsulatedSecret, ciphertext } = await suite.Seal(publicKey, message, { aad });
    for (const key of [privateKey, keys.privateKey]) {
      expect(await suiteOf(kem).Open(key, encapsulatedSecret, ciphertext, { aad })).toEqual(message);
    }
    expect(sha256(await suite.SerializePublicKey(publicKey))).toBe(sha256(expected.publicKey));
  });
});

const suite = suiteOf(withXWing(hqc1v51));

test("the frozen vector opens, also by RFC 9180's key schedule on the model's secret", async () => {
  const frozen = JSON.parse(readFileSync(new URL('../fixtures/hybrid/hpke.json', import.meta.url), 'utf8'));
  const [enc, sealed] = [frozen.enc, frozen.ciphertext].map(fromHex);
  const keys = await suite.DeriveKeyPair(SEED, true);
  expect(hex(await suite.SerializePrivateKey(keys.privateKey))).toBe(frozen.privateKey);
  expect(await suite.Open(keys, enc, sealed, { aad, info })).toEqual(message);

  const hmac = (key, ...parts) =>
    createHmac('sha256', key)
      .update(Buffer.concat(parts.map((part) => Buffer.from(part))))
      .digest();
  const labelled = (label) => ['HPKE-v1HPKE', fromHex('ff0100010002'), label];
  const context = [[0], hmac('', ...labelled('psk_id_hash')), hmac('', ...labelled('info_hash'), info)];
  const secret = hmac(modelOf(hqc1v51, fromHex(frozen.privateKey)).decapsulate(enc), ...labelled('secret'));
  const expand = (label, length) =>
    hmac(secret, [0, length], ...labelled(label), ...context, [1]).subarray(0, length);
  const cipher = createDecipheriv('aes-256-gcm', expand('key', 32), expand('base_nonce', 12));
  cipher.setAAD(aad).setAuthTag(sealed.subarray(-16));
  expect(`${cipher.update(sealed.subarray(0, -16))}${cipher.final()}`).toBe('message');
});

test("failures are of the package's own kinds", async () => {
  const keys = await suite.GenerateKeyPair();
  const foreign = await suiteOf(hqc1v51).GenerateKeyPair(true);
  const { encapsulatedSecret: enc, ciphertext } = await suite.Seal(keys.publicKey, message);
  const lowOrder = (bytes) => bytes.slice().fill(0, -32);
  const publicKey = await suite.SerializePublicKey(keys.publicKey);
  for (const [call, Kind] of [
    [() => suite.DeserializePublicKey(lowOrder(publicKey)), hpke.DeserializeError],
    [() => suite.DeserializePrivateKey(new Uint8Array(31)), hpke.DeserializeError],
    [() => suiteOf(mceliece348864f).DeserializePrivateKey(new Uint8Array(6492)), hpke.DeserializeError],
    [() => suite.DeriveKeyPair(new Uint8Array(31)), hpke.DeriveKeyPairError],
    [() => suite.Seal(foreign.publicKey, message), hpke.EncapError],
    [() => suite.Open(foreign, enc, ciphertext), hpke.DecapError],
    [() => suite.Open(keys, lowOrder(enc), ciphertext), hpke.DecapError],
    [() => suite.Open(keys, flip(enc, 0), ciphertext), hpke.OpenError],
    [() => suiteOf(withXWing(hqc1v51), 0xff02).Open(keys, enc, ciphertext), hpke.OpenError],
    [() => suite.SerializePrivateKey(keys.privateKey), TypeError],
    [() => suite.SerializePrivateKey(foreign.privateKey), TypeError],
  ]) {
    await expect(call()).rejects.toBeInstanceOf(Kind);
  }
  expect(JSON.stringify(keys.privateKey)).toBe(
    '{"algorithm":{"name":"hqc1v51-xwing"},"extractable":false,"type":"private"}',
  );
});

test('single-use KEMs, and ids that do not fit, are refused', () => {
  for (const kem of [bike1v51, withXWing(bike1v51)])
    expectError(() => hpkeKem(kem, 0xff01), 'ERR_UNSUPPORTED_KEM', /one use/);
  for (const id of [undefined, 0, 1.5, 0x10000, '1'])
    expectError(() => hpkeKem(hqc1v51, id), 'ERR_ARGUMENT', /an id from 1/);
  expectError(() => hpkeKem('hqc1v51', 1), 'ERR_ARGUMENT', /takes a KEM/);
});
