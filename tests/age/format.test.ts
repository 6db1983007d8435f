// The frozen formats. If one of these fails, files or keys that users already have no longer open.
import { beforeAll, expect, test } from 'vitest';
import { decrypt, encrypt, generateIdentity, loadIdentity, loadRecipient } from '../../ts/age/index.ts';
import { longLivedKems } from '../../ts/api/catalog.ts';
import { combine } from '../../ts/api/hybrid/combiner.ts';
import * as model from './model.ts';
import { alice, CHUNK, digest, fixture, flip, MESSAGE, SEED, SMALL, sample } from './support.ts';

const hex = (bytes) => Buffer.from(bytes).toString('hex');

let frozen: Awaited<ReturnType<typeof model.open>>;
beforeAll(async () => {
  frozen = await model.open(fixture('message.age'), SEED);
});

test('the frozen identity is the Bech32 of its version, seed and KEM', () => {
  expect(alice.identity).toBe(model.encodeIdentity(model.identityData(SEED, SMALL)));
});

test('the frozen recipient follows from the frozen identity, here and in the model', async () => {
  const { code, wing, fingerprint } = model.expand(SEED);
  expect(digest(model.formatRecipient(SMALL, code.publicKey, wing.publicKey))).toBe(digest(alice.recipient));
  const identity = await loadIdentity(alice.keyFile);
  expect(digest(identity.recipient)).toBe(digest(alice.recipient));
  for (const key of [identity, await loadRecipient(alice.recipient)]) {
    expect({ ...key }).toEqual({ kemName: SMALL, fingerprint: hex(fingerprint) });
  }
});

test('the frozen file opens, here and in the model', async () => {
  expect(Buffer.from(await decrypt(fixture('message.age'), alice.keyFile)).toString()).toBe(MESSAGE);
  expect(frozen.plain.toString()).toBe(MESSAGE);
});

test('the frozen file of the default KEM opens', async () => {
  const identity = model.encodeIdentity(model.identityData(SEED, 'mceliece6688128f'));
  expect(Buffer.from(await decrypt(fixture('message-6688128f.age'), identity)).toString()).toBe(MESSAGE);
});

test.each([0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK])(
  'the model opens %i bytes of ours',
  async (length) => {
    const { plain } = await model.open(await encrypt(sample(length), alice.recipient), SEED);
    expect(digest(plain)).toBe(digest(sample(length)));
  },
);

test('two files share no key and no ciphertext', async () => {
  const { inputs, fileKey } = await model.open(await encrypt(Buffer.from(MESSAGE), alice.recipient), SEED);
  expect(hex(fileKey)).not.toBe(hex(frozen.fileKey));
  for (const name of ['kemSecret', 'xWingSecret', 'kemCipherText', 'xWingCipherText']) {
    expect(hex(inputs[name])).not.toBe(hex(frozen.inputs[name]));
  }
});

function ourWrappingKey({ name, kemSecret, xWingSecret, kemCipherText, xWingCipherText, fingerprint }) {
  const code = { sharedSecret: kemSecret, cipherText: kemCipherText };
  return hex(
    combine(
      'wrapping key',
      name,
      code,
      { sharedSecret: xWingSecret, cipherText: xWingCipherText },
      fingerprint,
    ),
  );
}

test('changing any one input of the wrapping key changes it', () => {
  const { name, ...bytes } = frozen.inputs;
  const changes = [
    {},
    { name: 'mceliece348864' },
    ...Object.entries(bytes).flatMap(([field, value]) => [0, -1].map((at) => ({ [field]: flip(value, at) }))),
    // The same bytes in a row, parted elsewhere.
    { name: name.slice(0, -1), kemSecret: Buffer.concat([Buffer.from(name.at(-1)), bytes.kemSecret]) },
  ];
  const cases = changes.map((change) => ({ ...frozen.inputs, ...change }));
  const keys = cases.map(ourWrappingKey);
  expect(keys).toEqual(cases.map((inputs) => hex(model.wrappingKey(inputs))));
  expect(new Set(keys).size).toBe(13);
});

test('one seed gives unrelated X-Wing keys under two KEM names', async () => {
  const twin = await loadIdentity(model.encodeIdentity(model.identityData(SEED, 'mceliece348864')));
  const xWingKey = (recipient) => recipient.split('X-Wing-Key:')[1];
  expect(xWingKey(twin.recipient)).not.toBe(xWingKey(alice.recipient));
});

test('the default KEM is mceliece6688128f, and each identity is new', async () => {
  const [first, second] = [await generateIdentity(), await generateIdentity(undefined)];
  expect(first.recipient.slice(0, 100)).toContain('\nKEM: mceliece6688128f\n');
  expect(first.identity).not.toBe(second.identity);
});

const fingerprints = JSON.parse(fixture('fingerprints.json'));

test.each(longLivedKems())('$name has its frozen keys, which make and open a stanza', async (kem) => {
  const identity = await loadIdentity(model.encodeIdentity(model.identityData(SEED, kem.name)));
  expect(identity.fingerprint).toBe(fingerprints[kem.name]);
  const stanzas = await (await loadRecipient(identity.recipient)).wrapFileKey(sample(16));
  expect(stanzas.map(({ args, body }) => [args, body.length])).toEqual([
    [['codekem/v1', kem.name], kem.lengths.cipherText + 1120 + 32],
  ]);
  expect(await identity.unwrapFileKey(stanzas)).toEqual(sample(16));
});
