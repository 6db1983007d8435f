import { generateKeyPairSync } from 'node:crypto';
import * as fs from 'node:fs';
import { rootCertificates } from 'node:tls';
import { Encrypter, Stanza } from 'age-encryption';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { findIdentities } from '../../ts/age/identity.ts';
import { loadRecipient } from '../../ts/age/index.ts';
import { parseRecipients } from '../../ts/age/recipient.ts';
import { decodeKey } from '../../ts/api/index.ts';
import { bike1v51 } from '../../ts/api/mdpc/index.ts';
import { inspect } from '../../ts/cli/commands/inspect.ts';
import { refuseKey } from '../../ts/cli/held-key.ts';
import { print } from '../../ts/cli/standard-streams.ts';
import { kindsOf } from '../../ts/keyfile/kinds.ts';
import { fixture, fuzz, mutated, PASTED, SAVED, SURROUNDED } from '../age/support.ts';
import { workspace } from '../cli/support.ts';
import { der, derOf, fixture as encoding, pemOf, pkcs8, spki, VERSION } from '../encoding/support.ts';

vi.mock('../../ts/cli/standard-streams.ts', async (original) => ({ ...(await original()), print: vi.fn() }));

/** What `inspect` prints about a file, or its error. */
async function inspected(path) {
  print.mockClear();
  const failure = await inspect.run({ options: {}, operand: path }).catch((error) => error.message);
  return failure ?? print.mock.calls.join();
}

function isAccepted(parse, file) {
  try {
    return !!parse(file);
  } catch {
    return false;
  }
}

test('whatever a parser accepts as a key, inspect names and the guard refuses to overwrite', {
  timeout: 0,
}, async () => {
  const pems = ['hqc1v51.key.pem', 'hqc1v51.pub.pem'].map(encoding);
  const key = fc.constantFrom(
    ...['hqc.key', 'hqc.pub'].map((name) => fixture(name).toString()),
    ...pems,
    ...pems.map((pem) => derOf(pem).toString('base64')),
  );
  const stray = fc.constantFrom(
    '',
    'age-encryption.org/v1\n',
    '-----BEGIN AGE ENCRYPTED FILE-----\n',
    '\0\xff',
    'Hi,\n',
  );
  const around = fc.oneof(stray, stray, fc.string(), key);
  const paste = fc.constantFrom((text) => text, ...Object.values({ ...PASTED, ...SURROUNDED }));
  const save = fc.constantFrom(...Object.values(SAVED));
  const text = fc
    .tuple(around, key, around, paste, save)
    .map(([a, b, c, first, then]) => then(first(a + b + c)));
  const whole = fc.oneof({ arbitrary: text, weight: 9 }, fc.constantFrom(...pems.map(derOf)));
  const files = fc.oneof(whole, whole, whole.chain(mutated));

  const path = workspace().path('file');
  const parsers = [
    [findIdentities, /identity \(secret key\)/],
    [parseRecipients, /recipient \(public key\)/],
    [decodeKey, /key \((SPKI|PKCS#8), (PEM|DER)\)/],
  ];
  const counts = parsers.map(() => 0);
  await fuzz(
    fc.asyncProperty(files, async (file) => {
      fs.writeFileSync(path, file);
      for (const [i, [parse, name]] of parsers.entries()) {
        if (!isAccepted(parse, Buffer.from(file))) continue;
        counts[i]++;
        expect(await inspected(path)).toMatch(name);
        expect(() => refuseKey(path, fs.statSync(path, { bigint: true }))).toThrow(/never overwritten/);
      }
    }),
    500,
  );
  expect(Math.min(...counts)).toBeGreaterThan(30);
});

const [certificate] = rootCertificates;
const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const locked = privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'x' });
const request = pemOf('CERTIFICATE REQUEST', der(0x30, der(0x30, VERSION, der(0x30, Buffer.alloc(40)))));
const bike = bike1v51.keygen();
const BIKE = '2b0601040181b01a050801';

test.each([
  ['a certificate', certificate, /a certificate(?! request)/],
  ['a request', request, /a certificate request/],
  ['an encrypted key', locked, /protected by a password/],
  ['a SEC 1 key', privateKey.export({ type: 'sec1', format: 'pem' }), /key of another format/],
  ['a BIKE public key', pemOf('PUBLIC KEY', spki(BIKE, bike.publicKey)), /BIKE-L1/],
  ['a BIKE secret key', pemOf('PRIVATE KEY', pkcs8(BIKE, der(0x04, bike.secretKey))), /BIKE-L1/],
])('%s is named alike as PEM, DER and base64', async (_, pem, name) => {
  const { path, write } = workspace();
  for (const file of [pem, derOf(pem), derOf(pem).toString('base64')]) {
    write('file', file);
    expect(await inspected(path('file'))).toMatch(name);
    expect(() => decodeKey(file)).toThrow(name);
  }
});

test("every certificate of Node's store is one, and no key", () => {
  const kinds = rootCertificates.map((pem) => kindsOf(derOf(pem))[0]);
  expect(new Set(kinds.map(({ name, isKey }) => `${name} ${isKey}`))).toEqual(
    new Set(['a certificate false']),
  );
});

test.each(['publicKey', 'secretKey'])('a raw BIKE %s is named by its length', async (half) => {
  const { path, write } = workspace();
  write('file', bike[half]);
  expect(await inspected(path('file'))).toMatch(/length of a bike1v51 (public|secret) key/);
  expect(() => decodeKey(bike[half])).toThrow(/length of a bike1v51/);
});

test('a page that only speaks of keys is none', () => {
  expect(kindsOf(fs.readFileSync('docs/file-format.md')).filter(({ isKey }) => isKey)).toEqual([]);
});

test("rage's grease is no recipient", async () => {
  const encrypter = new Encrypter();
  encrypter.addRecipient({ wrapFileKey: () => [new Stanza(['x}8-grease', 'a'], new Uint8Array(3))] });
  encrypter.addRecipient(await loadRecipient(fixture('hqc.pub')));
  const { path, write } = workspace();
  write('file', await encrypter.encrypt('text'));
  expect(await inspected(path('file'))).toMatch(/Recipients: +1 hqc1v51\n$/);
});
