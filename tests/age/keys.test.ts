import { inspect } from 'node:util';
import { generateX25519Identity, identityToRecipient } from 'age-encryption';
import { describe, expect, test } from 'vitest';
import { decrypt, encrypt, generateIdentity, loadIdentity, loadRecipient } from '../../ts/age/index.ts';
import * as model from './model.ts';
import { alice, expectRefusal, fixture, refusal, SAVED, SEED, SMALL, sample } from './support.ts';

const { fingerprint } = alice;
const secretPart = alice.identity.slice('AGE-PLUGIN-CODEKEM-1'.length);
const replaceAt = (text, at, by) => text.slice(0, at) + by + text.slice(at + 1);
const changeAt = (text, at) => replaceAt(text, at, text[at] === 'Q' ? 'P' : 'Q');

describe.each([
  ['an identity', loadIdentity, alice.keyFile],
  ['a recipient', loadRecipient, alice.recipient],
])('%s', (_, load, text) => {
  test.each(Object.entries(SAVED))('opens with %s', async (_, save) => {
    expect((await load(save(text))).fingerprint).toBe(fingerprint);
  });

  test('opens in quotes, and after a greeting', async () => {
    expect((await load(`Here it is:\n"${text.trim()}"\n`)).fingerprint).toBe(fingerprint);
  });

  test('is refused when there are two, so that neither is dropped', async () => {
    expect((await refusal(load(text + text))).message).toMatch(/more than one/);
  });

  test('may fill 8 MiB and no more', async () => {
    expect((await load(text.padEnd(8 << 20))).fingerprint).toBe(fingerprint);
    await expectRefusal(load(text.padEnd((8 << 20) + 1)), 'ERR_LIMIT', /8 MiB/);
  });

  test.each([
    ['', /this is empty/],
    ['keys/alice.key', /a file's name, not its content/],
    [fixture('message.age'), /this is an encrypted file/],
    [sample(6492), /this is binary data$/],
    [Buffer.from(`\ufeff${text}`, 'utf16le').toString(), /UTF-16 read as UTF-8/],
    ['-----BEGIN PRIVATE KEY-----\nMC4CAQAw', /this is a PEM key/],
    ['ssh-ed25519 AAAAC3Nza', /this is an SSH key/],
    ['correct horse battery staple', /this is some other text$/],
  ])('is told from other input (%#)', async (input, message) => {
    expect((await refusal(load(input))).message).toMatch(message);
  });

  test.each([[undefined], [null], [42], [{}], [[text]]])('is refused as another type (%#)', async (input) => {
    await expectRefusal(load(input), 'ERR_ARGUMENT', /got (undefined|null|a number|an object|an Array)$/);
  });

  test('takes no further argument', async () => {
    await expectRefusal(load(text, undefined, {}), 'ERR_ARGUMENT', /too many/);
  });
});

test('an identity opens in lower case, and beside one that is commented out', async () => {
  const { identity: old } = await generateIdentity(SMALL);
  expect((await loadIdentity(`# ${old}\n${alice.identity.toLowerCase()} # new`)).fingerprint).toBe(
    fingerprint,
  );
});

test('a recipient opens on one line', async () => {
  expect((await loadRecipient(alice.recipient.replaceAll('\n', ' '))).fingerprint).toBe(fingerprint);
});

const identityOf = (name, version = 1, constant = 1) =>
  model.encodeIdentity(model.identityData(sample(32), name, version), constant);

test.each([
  ['a changed character', changeAt(alice.identity, 40), /checksum fails/],
  ['a lost character', replaceAt(alice.identity, 40, ''), /checksum fails/],
  ['a lost end', alice.identity.slice(0, -9), /checksum fails/],
  ['the letter O', replaceAt(alice.identity, 40, 'O'), /character 41 is not one/],
  ['lost line breaks', alice.keyFile.replaceAll('\n', ' '), /inside a # comment/],
  ['Bech32m', identityOf(SMALL, 1, 0x2bc830a3), /Bech32m/],
  ['another version', identityOf(SMALL, 2), /has version 2/],
  ['no KEM', identityOf(''), /too short/],
  ['no data', model.encodeIdentity([]), /too short/],
  ['a recipient in its place', alice.recipient, /but this is a recipient/],
])('an identity with %s is refused', (_, text, message) =>
  expectRefusal(loadIdentity(text), 'ERR_IDENTITY', message),
);

const lines = alice.recipient.split('\n');
test.each([
  ['a changed key', changeAt(alice.recipient, 5000), /fingerprint does not match/],
  ['a changed X-Wing key', changeAt(alice.recipient, alice.recipient.length - 200), /fingerprint does not/],
  ["its twin's name", alice.recipient.replace(SMALL, 'mceliece348864'), /fingerprint does not match/],
  ['a lost line', lines.toSpliced(9, 1).join('\n'), /KEM-Key has 261072 bytes, not 261120/],
  ['a lost X-Wing line', lines.toSpliced(-5, 1).join('\n'), /X-Wing-Key has 1168 bytes, not 1216/],
  ['a lost character', replaceAt(alice.recipient, 5000, ''), /KEM-Key is not base64/],
  ['a lost field', lines.toSpliced(3, 1).join('\n'), /must hold just Version, KEM, Fingerprint/],
  ['a lost start', lines.slice(1).join('\n'), /no BEGIN line/],
  ['a lost end', alice.recipient.slice(0, 100_000), /cut short/],
  ['another version', alice.recipient.replace('Version: 1', 'Version: 12'), /has version 12/],
  ['an identity in its place', alice.keyFile, /but this is an identity/],
])('a recipient with %s is refused', (_, text, message) =>
  expectRefusal(loadRecipient(text), 'ERR_RECIPIENT', message),
);

test('a key of an unknown KEM is refused by name', async () => {
  for (const load of [
    () => loadIdentity(identityOf('future1')),
    () => loadRecipient(model.formatRecipient('future1', sample(1541), sample(1216))),
  ]) {
    await expectRefusal(load(), 'ERR_UNSUPPORTED_KEM', /no KEM "future1" for files; .* later release/);
  }
});

test('a recipient whose fingerprint fits an invalid key is refused', async () => {
  const { code, wing } = model.expand(sample(32));
  const lowOrder = Buffer.concat([wing.publicKey.subarray(0, -32), Buffer.alloc(32)]);
  for (const [kemKey, xWingKey, message] of [
    [new Uint8Array(261120), wing.publicKey, /zero/],
    // ML-KEM's first and last coefficients, set to the modulus.
    [code.publicKey, Buffer.from(wing.publicKey).fill('010d00', 0, 3, 'hex'), /X-Wing key/],
    [code.publicKey, Buffer.from(wing.publicKey).fill('0010d0', 1149, 1152, 'hex'), /X-Wing key/],
    [code.publicKey, lowOrder, /X-Wing key/],
  ]) {
    const recipient = model.formatRecipient(SMALL, kemKey, xWingKey);
    await expectRefusal(encrypt(sample(1), recipient), 'ERR_PUBLIC_KEY', message);
  }
});

test("age's own keys are refused, and named", async () => {
  const identity = await generateX25519Identity();
  await expectRefusal(loadIdentity(identity), 'ERR_IDENTITY', /an age identity of another type/);
  const mixed = encrypt(sample(1), [alice.recipient, await identityToRecipient(identity)]);
  await expectRefusal(mixed, 'ERR_RECIPIENT', /an age recipient of another type/);
});

test.each([
  ['Classic-McEliece-348864f', /did you mean mceliece348864f\?/],
  ['MCELIECE460896F', /did you mean mceliece460896f\?/],
  ['kyber', /the choices are .*mceliece6688128f/],
  ['constructor', /no KEM "constructor"/],
])('the KEM name %s is refused with advice', (name, message) =>
  expectRefusal(generateIdentity(name), 'ERR_UNSUPPORTED_KEM', message),
);

test('generateIdentity takes a name, and then options', async () => {
  await expectRefusal(generateIdentity({ name: SMALL }), 'ERR_ARGUMENT', /by name.*got an object/);
  await expectRefusal(generateIdentity(SMALL, sample(32)), 'ERR_ARGUMENT', /takes the options/);
  await expectRefusal(generateIdentity(SMALL, { seed: sample(31) }), 'ERR_LENGTH', /32 bytes, got 31/);
  await expectRefusal(generateIdentity(SMALL, {}, 1), 'ERR_ARGUMENT', /too many/);
});

test('a seed gives the frozen identity, and stays as it was', async () => {
  const [seed, fractions] = [SEED.slice(), []];
  const made = await generateIdentity(SMALL, {
    seed,
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect([made.identity, made.recipient === alice.recipient, seed]).toEqual([alice.identity, true, SEED]);
  expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
});

test('an abort stops generateIdentity, with its reason', async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort('enough') };
  await expect(generateIdentity(undefined, options)).rejects.toBe('enough');
});

test('no error quotes an identity, wherever it is put and however it is damaged', async () => {
  const damaged = Array.from(alice.identity, (_, at) => changeAt(alice.identity, at));
  const calls = [
    ...damaged.map((text) => () => loadIdentity(text)),
    () => loadRecipient(alice.identity),
    () => generateIdentity(alice.identity),
    () => generateIdentity(secretPart),
    () => encrypt(alice.identity, alice.recipient),
    () => decrypt(alice.identity, fixture('message.age')),
    () => decrypt(Buffer.from(alice.identity), alice.identity),
    () => decrypt(Buffer.from(`age-encryption.org/${alice.identity}\n`), alice.identity),
  ];
  const pieces = secretPart.match(/.{8}/g);
  for (const call of calls) {
    const shown = inspect(await refusal(call()), { depth: null, showHidden: true }).toUpperCase();
    expect(pieces.filter((piece) => shown.includes(piece))).toEqual([]);
  }
});

test('a loaded identity shows no secret when logged, and is unusable once destroyed', async () => {
  const identity = await loadIdentity(alice.identity);
  expect(Reflect.ownKeys(identity)).toEqual(['kemName', 'fingerprint']);
  identity.destroy();
  identity.destroy();
  await expectRefusal(decrypt(fixture('message.age'), identity), 'ERR_KEY_DESTROYED', /destroyed/);
});

test.each([
  ['HQC-128', 'hqc1v51'],
  ['hqc192', 'hqc3v51'],
  ['hqc-256', 'hqc5v51'],
  ['HQC-5', 'hqc5v51'],
])('%s suggests the set of the same strength', (name, meant) =>
  expectRefusal(generateIdentity(name), 'ERR_UNSUPPORTED_KEM', `did you mean ${meant}?`),
);
