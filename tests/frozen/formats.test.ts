// Keys and files of the first release. If one of these fails, what users have stored no longer opens: mend the
// code, and never the fixture. Others are opened in tests/age/format, tests/encoding/formats, the vectors of
// tests/goppa and tests/mdpc, tests/mdpc/hybrid (a sealed message) and tests/mdpc/lab/command (its JSON).
import { readFileSync } from 'node:fs';
import { bech32 } from '@scure/base';
import { describe, expect, test } from 'vitest';
import { decrypt, loadIdentity, loadRecipient } from '../../ts/age/index.ts';
import { decodeKey, encodeKey } from '../../ts/api/index.ts';
import { formatPointer, parsePointer } from '../../ts/cli/plugin/pointer.ts';
import { encodeIdentity, identityData } from '../age/model.ts';
import { CHUNK, MESSAGE, SEED, sample } from '../age/support.ts';
import { succeeded, workspace } from '../cli/support.ts';
import { derOf } from '../encoding/support.ts';
import { fromHex, hex, sha256 } from '../support/bytes.ts';
import { findKem } from '../support/kems.ts';

const read = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));
const rowsOf = (path) => Object.entries(JSON.parse(read(path)));
const identityOf = (name) => encodeIdentity(identityData(SEED, name));
const fingerprint = JSON.parse(read('age/fingerprints.json')).hqc1v51;

describe('files', () => {
  test('the HQC recipient follows from the HQC identity', async () => {
    expect(read('age/hqc.key').toString()).toContain(`\n${identityOf('hqc1v51')}\n`);
    const identity = await loadIdentity(read('age/hqc.key'));
    expect(identity.recipient).toBe(read('age/hqc.pub').toString());
    expect({ ...(await loadRecipient(read('age/hqc.pub'))) }).toEqual({ kemName: 'hqc1v51', fingerprint });
  });

  // Stock age wrote the armored one, through the plugin.
  describe.each([
    ['message-hqc.age', ['hqc1v51'], MESSAGE],
    ['armored.age', ['mceliece348864f', 'hqc1v51'], MESSAGE],
    ['chunks.age', ['mceliece348864f', 'hqc1v51', 'hqc3v51', 'hqc5v51'], sample(CHUNK + 100)],
  ])('%s', (file, names, content) => {
    test.each(names)('opens for its %s recipient', async (name) => {
      expect(sha256(await decrypt(read(`age/${file}`), identityOf(name)))).toBe(sha256(content));
    });

    test('opens with the command', () => {
      const { bytes } = succeeded(workspace().sh(`codekem decrypt -i hqc.key ${file}`));
      expect(sha256(bytes)).toBe(sha256(content));
    });
  });

  test("the plugin's recipient string is the Bech32 of a version, a fingerprint and a path", () => {
    const text = read('age/recipient-string.txt').toString().trim();
    const pointer = { fingerprint: fromHex(fingerprint), path: '/srv/clés/hqc.pub' };
    const data = fromHex(`01${fingerprint}${hex(pointer.path)}`);
    expect(text).toBe(bech32.encode('age1codekem', bech32.toWords(data), false));
    expect(parsePointer(text)).toEqual(pointer);
    expect(formatPointer(pointer)).toBe(text);
  });
});

describe('PEM and DER', () => {
  function expectFiles(name, type, key) {
    const [pem, der] = ['pem', 'der'].map((form) =>
      read(`encoding/${name}.${type === 'public' ? 'pub' : 'key'}.${form}`),
    );
    expect(encodeKey(findKem(name), key)).toBe(pem.toString());
    for (const file of [pem, der]) expect(decodeKey(file)).toEqual({ name, type, key });
  }

  test('hqc1v51', () => {
    const { publicKey, secretKey } = findKem('hqc1v51').keygen(SEED);
    expectFiles('hqc1v51', 'public', publicKey);
    expectFiles('hqc1v51', 'secret', secretKey);
  });

  test.each(rowsOf('encoding/public-keys.json'))(
    '%s, whose public key is kept as digests',
    (name, frozen) => {
      const { publicKey, secretKey } = findKem(name).keygen(SEED);
      expectFiles(name, 'secret', secretKey);
      const pem = encodeKey(findKem(name), publicKey);
      expect({ pemSha256: sha256(pem), derSha256: sha256(derOf(pem)) }).toEqual(frozen);
      for (const file of [pem, derOf(pem)]) expect(sha256(decodeKey(file).key)).toBe(sha256(publicKey));
    },
  );
});

test.each(rowsOf('raw.json'))('the raw keys and ciphertext of %s', (name, frozen) => {
  const kem = findKem(name);
  const { publicKey, secretKey } = kem.keygen(fromHex(frozen.seed));
  expect([sha256(publicKey), sha256(secretKey)]).toEqual([frozen.publicKeySha256, frozen.secretKeySha256]);
  expect(hex(kem.decapsulate(fromHex(frozen.cipherText), secretKey))).toBe(frozen.sharedSecret);
});
