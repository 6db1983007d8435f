// Protected keys, in the library and the command. tests/verify has the terminal and the age command.
import { armor, Decrypter, Encrypter, generateX25519Identity } from 'age-encryption';
import * as vectors from 'cctv-age';
import { describe, expect, test, vi } from 'vitest';
import { decrypt, loadIdentity, loadRecipient, protectIdentity } from '../../ts/age/index.ts';
import { kindsOf } from '../../ts/keyfile/kinds.ts';
import { expectFailure, succeeded, workspace } from '../cli/support.ts';
import { alice, expectRefusal, fixture, flip, MESSAGE, PASTED, refusal, SAVED } from './support.ts';

const passphrase = 'correct horse';
const keyFile = fixture('hqc.key').toString();
const { fingerprint } = await loadRecipient(fixture('hqc.pub'));
const light = fixture('protected-lightly.key').toString();
const binary = Buffer.from(armor.decode(light));

function lock(content, words = passphrase) {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(words);
  encrypter.setScryptWorkFactor(1);
  return encrypter.encrypt(content);
}

function unlock(text) {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  return decrypter.decrypt(armor.decode(text), 'text');
}

test('the frozen protected key opens', async () => {
  expect((await loadIdentity(fixture('protected.key'), { passphrase })).fingerprint).toBe(fingerprint);
});

test('a protected key is armor under scrypt of work factor 18, and holds the key file', async () => {
  const text = await protectIdentity(keyFile, passphrase);
  expect(Buffer.from(armor.decode(text)).toString('latin1')).toMatch(
    /^age-encryption.org\/v1\n-> scrypt \S{22} 18\n.{43}\n--- /,
  );
  expect(await unlock(text)).toBe(keyFile);
});

test('what is protected is a file that the age command can read, and loses no key', async ({
  onTestFinished,
}) => {
  const { setScryptWorkFactor } = Encrypter.prototype;
  const cheap = vi.spyOn(Encrypter.prototype, 'setScryptWorkFactor').mockImplementation(function () {
    setScryptWorkFactor.call(this, 1);
  });
  onTestFinished(() => cheap.mockRestore());
  const content = async (text) => unlock(await protectIdentity(text, passphrase));
  const mixed = `${keyFile}${await generateX25519Identity()}\n${alice.identity}\n`;
  expect(await content(SAVED['UTF-16 from PowerShell'](mixed))).toBe(mixed);
  expect(await content(PASTED['mail quoting'](alice.keyFile))).toBe(`${alice.identity}\n`);
  await expectRefusal(
    content(PASTED['mail quoting'](mixed)),
    'ERR_IDENTITY',
    /another type, which would be lost/,
  );
  await expectRefusal(content(alice.recipient), 'ERR_IDENTITY', /this is a recipient/);
});

test('a passphrase is not normalised', async () => {
  const file = await lock(keyFile, 'Zo\u00eb ');
  expect((await loadIdentity(file, { passphrase: 'Zo\u00eb ' })).fingerprint).toBe(fingerprint);
  for (const other of ['Zoe\u0308 ', 'Zo\u00eb']) {
    await expectRefusal(loadIdentity(file, { passphrase: other }), 'ERR_PASSPHRASE', /wrong/);
  }
});

const withFactor = (factor) =>
  Buffer.from(binary.toString('latin1').replace(/ 4\n/, ` ${factor}\n`), 'latin1');

test.each([
  ['no passphrase', () => loadIdentity(light), 'ERR_PASSPHRASE', /is protected/],
  ['decrypt', () => decrypt(fixture('message-hqc.age'), binary), 'ERR_PASSPHRASE', /loadIdentity/],
  ['an empty passphrase', () => loadIdentity(light, { passphrase: '' }), 'ERR_PASSPHRASE', /empty/],
  ['an empty new one', () => protectIdentity(keyFile, ''), 'ERR_PASSPHRASE', /empty/],
  ['no new one', () => protectIdentity(keyFile), 'ERR_PASSPHRASE', /missing/],
  ['bytes for one', () => protectIdentity(keyFile, new Uint8Array(9)), 'ERR_ARGUMENT', /must be a string/],
  ['a plain key', () => loadIdentity(keyFile, { passphrase }), 'ERR_ARGUMENT', /not protected/],
  ['work factor 21', () => loadIdentity(withFactor(21), { passphrase }), 'ERR_LIMIT', /too much work/],
  [
    'work factor 1e99',
    () => loadIdentity(withFactor('9'.repeat(99)), { passphrase }),
    'ERR_LIMIT',
    /too much work/,
  ],
  ['a damaged end', () => loadIdentity(flip(binary, -1), { passphrase }), 'ERR_FILE_DAMAGED', /damaged/],
  [
    'two keys',
    async () => loadIdentity(await lock(keyFile + alice.keyFile), { passphrase }),
    'ERR_IDENTITY',
    /more than one/,
  ],
  [
    'other content',
    async () => loadIdentity(await lock('Dear diary'), { passphrase }),
    'ERR_IDENTITY',
    /other text/,
  ],
])('%s is refused', (_, call, code, message) => expectRefusal(call(), code, message));

const scrypt = Object.entries(vectors).filter(([name]) => /^scrypt/.test(name));
test("age's collection has vectors for scrypt", () => expect(scrypt.length).toBeGreaterThan(15));

test.each(scrypt)("age's vector %s opens only if it should, and is never overwritten", async (_, bytes) => {
  const split = Buffer.from(bytes).indexOf('\n\n');
  const [about, file] = [Buffer.from(bytes.subarray(0, split)).toString(), bytes.subarray(split + 2)];
  const words = [...about.matchAll(/^passphrase: (.*)/gm)].at(-1)[1];
  const { message } = await refusal(loadIdentity(file, { passphrase: words }));
  // Their content is the three letters "age", so an intact one gets as far as the parser of identities.
  expect(/this is some other text/.test(message)).toBe(about.includes('expect: success'));
  const hasStanza = Buffer.from(file).includes('\n-> scrypt ');
  for (const form of [file, armor.encode(file)]) expect(kindsOf(form)[0].isKey).toBe(hasStanza);
});

describe('the command', () => {
  const OPEN = 'codekem decrypt -i protected-lightly.key message-hqc.age';

  test.each(Object.entries(SAVED).filter(([name]) => /CR|mark|UTF|last/.test(name)))(
    'takes the first line of a passphrase file with %s',
    (_, save) => {
      const { sh, write } = workspace();
      write('words', save(`${passphrase}\nsecond line\n`));
      expect(succeeded(sh(`${OPEN} --passphrase-file words`)).stdout).toBe(MESSAGE);
    },
  );

  test('makes a protected key, and every command reads one', async () => {
    const { sh, read, mode, write } = workspace();
    write('words', passphrase);
    succeeded(sh('codekem keygen --kem hqc1v51 -p --passphrase-file words -o bob'));
    expect([(await loadIdentity(read('bob.key'), { passphrase })).recipient, mode('bob.key')]).toEqual([
      `${read('bob.pub')}`,
      0o600,
    ]);

    write('two.key', await lock(keyFile + alice.keyFile));
    const run = (command) => succeeded(sh(`cat words | codekem ${command} --passphrase-file -`)).stdout;
    expect(run('keygen -y protected-lightly.key')).toBe(read('hqc.pub').toString());
    expect(run('decrypt -i protected-lightly.key -i two.key message.age')).toBe(MESSAGE);
    expect(run('inspect two.key').match(/\w{64}/g)).toEqual([fingerprint, alice.fingerprint]);
    expect(succeeded(sh('codekem inspect two.key')).stdout).toMatch(/1 scrypt.*\n.*may be a protected key/);
  });

  test.each([
    [`setsid ${OPEN}`, /no terminal to ask on; give --passphrase-file/],
    ['setsid codekem keygen -p -o bob', /no terminal to ask on/],
    [`echo wrong | ${OPEN} --passphrase-file -`, /passphrase is wrong/],
    [`echo | ${OPEN} --passphrase-file -`, /passphrase is empty/],
    ['codekem keygen -p -o bob --passphrase-file /dev/null', /passphrase is empty/],
    [`printf 'Zo\\353' | ${OPEN} --passphrase-file -`, /not UTF-8/],
    [`${OPEN} --passphrase-file gone`, /'gone': no such file/],
    [`${OPEN} --passphrase-file message.age -o message.age`, /same file as the key file/],
    ['codekem encrypt -r hqc.pub -o protected.key', /under a passphrase, and keys are never overwritten/],
  ])('refuses %s', (script, message) => {
    const { sh, list } = workspace();
    const before = list();
    expectFailure(sh(script), message);
    expect(list()).toEqual(before);
  });
});
