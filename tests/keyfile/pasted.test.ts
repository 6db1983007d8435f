// Every kind of text is read alike, however it was saved or pasted, and nothing is encrypted to by accident.
import { generateX25519Identity, identityToRecipient } from 'age-encryption';
import { describe, expect, test } from 'vitest';
import { decrypt, encrypt, loadIdentity, loadRecipient } from '../../ts/age/index.ts';
import { decodeKey } from '../../ts/api/index.ts';
import {
  alice,
  expectRefusal,
  fixture,
  MESSAGE,
  PASTED,
  SAVED,
  SEED,
  SURROUNDED,
  sample,
} from '../age/support.ts';
import { fixture as encoding } from '../encoding/support.ts';

const hqc = { keyFile: fixture('hqc.key').toString(), recipient: fixture('hqc.pub').toString() };
const { fingerprint } = await loadRecipient(hqc.recipient);
const passphrase = 'correct horse';
const x25519 = await generateX25519Identity();

test.each(Object.entries({ ...SAVED, ...PASTED, ...SURROUNDED }))(
  'every key opens with %s',
  async (_, save) => {
    expect((await loadIdentity(save(hqc.keyFile))).fingerprint).toBe(fingerprint);
    expect((await loadRecipient(save(hqc.recipient))).fingerprint).toBe(fingerprint);
    expect(decodeKey(save(encoding('hqc1v51.key.pem'))).key).toEqual(SEED);
    const locked = save(fixture('protected-lightly.key').toString());
    expect((await loadIdentity(locked, { passphrase })).fingerprint).toBe(fingerprint);
  },
);

test.each(Object.entries(PASTED))('armor opens with %s', async (_, save) => {
  const file = Buffer.from(save(fixture('armored.age').toString()));
  expect(Buffer.from(await decrypt(file, hqc.keyFile)).toString()).toBe(MESSAGE);
});

/** The KEMs that a text makes us encrypt to. */
async function stanzasOf(recipients) {
  const header = Buffer.from(await encrypt(sample(1), recipients)).toString('latin1');
  return Array.from(header.matchAll(/^-> codekem\/v1 (\w+)$/gm), ([, name]) => name);
}

describe('a text with several keys', () => {
  test.each(Object.entries({ 'no change': (text) => text, ...SAVED, ...PASTED }))(
    'gives all of them, with %s',
    async (_, save) => {
      expect(await stanzasOf(save(`${hqc.recipient}\n# Alice\n${alice.recipient}`))).toEqual([
        'hqc1v51',
        'mceliece348864f',
      ]);
      const identities = save(`${hqc.keyFile}${x25519}\n${alice.keyFile}${x25519}\n`);
      for (const file of ['message.age', 'message-hqc.age']) {
        expect(Buffer.from(await decrypt(fixture(file), identities)).toString()).toBe(MESSAGE);
      }
    },
  );

  test('counts against the limit of recipients', () =>
    expectRefusal(encrypt(sample(1), hqc.recipient.repeat(129)), 'ERR_LIMIT', /128 recipients, got 129/));

  test('says which one is damaged, and drops none', async () => {
    const [start, end] = [hqc.recipient.slice(0, 999), hqc.recipient.slice(999)];
    await expectRefusal(stanzasOf(hqc.recipient + start), 'ERR_RECIPIENT', /cut short.*key 2 of 2/);
    await expectRefusal(stanzasOf(start + hqc.recipient), 'ERR_RECIPIENT', /cut short.*key 1 of 2/);
    await expectRefusal(stanzasOf(end + hqc.recipient), 'ERR_RECIPIENT', /no BEGIN line/);
    const cut = `${hqc.keyFile}${alice.identity.slice(0, -3)}`;
    await expectRefusal(decrypt(fixture('message-hqc.age'), cut), 'ERR_IDENTITY', /checksum.*key 2 of 2/);
  });

  test.each([
    ['an age recipient of another type', () => identityToRecipient(x25519)],
    ['an age recipient of another type', () => `age1yubikey1${'q'.repeat(59)}`],
    ['a recipient string for the age command', () => fixture('recipient-string.txt')],
    ['an SSH key', () => 'ssh-ed25519 AAAAC3Nza zoe@host'],
    ['a PEM key', () => encoding('hqc1v51.pub.pem')],
  ])('is refused for %s, unless that is behind a #', async (name, make) => {
    const other = `${await make()}\n`;
    for (const text of [other + hqc.recipient, hqc.recipient + other]) {
      await expectRefusal(stanzasOf(text), 'ERR_RECIPIENT', `also holds ${name}`);
    }
    expect(await stanzasOf(`${other.replace(/^/gm, '# ')}\n${hqc.recipient}`)).toEqual(['hqc1v51']);
  });
});

describe('an old key', () => {
  const oneLine = (text) => JSON.stringify(text);
  test.each([
    ['on every line', (text) => text.replace(/^(?=.)/gm, '# ')],
    ['with no space', (text) => text.replace(/^(?=.)/gm, '  #')],
    ['on one line', (text) => `# ${text.replaceAll('\n', ' ')}\n`],
    ['in an environment file', (text) => `# OLD=${oneLine(text)}\n`],
    ['with its own comments', (text) => `# OLD=${oneLine(`# Alice\n${text}`)}\n`],
    ['in a quoted mail', (text) => text.replace(/^(?=.)/gm, '> # ')],
  ])('stays inactive behind a # %s', async (_, strike) => {
    expect(await stanzasOf(strike(alice.recipient) + hqc.recipient)).toEqual(['hqc1v51']);
    await expectRefusal(stanzasOf(strike(hqc.recipient)), 'ERR_RECIPIENT', /inside a # comment/);
    expect((await loadIdentity(strike(alice.keyFile) + hqc.keyFile)).fingerprint).toBe(fingerprint);
    expect(() => decodeKey(strike(encoding('hqc1v51.pub.pem')))).toThrow(/inside a # comment/);
  });

  test('with a # before its BEGIN line alone is refused', () =>
    expectRefusal(stanzasOf(`# ${alice.recipient}${hqc.recipient}`), 'ERR_RECIPIENT', /behind a #/));

  const quoted = (text) => text.replace(/^(?=.)/gm, '> ');
  test.each([
    ['above its replacement', (old, fresh) => quoted(old) + fresh],
    ['below it', (old, fresh) => fresh + quoted(old)],
    ['one level deeper', (old, fresh) => quoted(quoted(old) + fresh)],
    ['in a JSON string', (old, fresh) => oneLine(quoted(old) + fresh).replaceAll('>', '\\u003e')],
    ['with no marks', (old, fresh) => `${fresh}\nFrom: Zoë\nSent: Monday\n\n${old}`],
  ])('is refused when a mail quotes it %s', async (_, mail) => {
    await expectRefusal(stanzasOf(mail(alice.recipient, hqc.recipient)), 'ERR_RECIPIENT', /different depths/);
    await expectRefusal(
      decrypt(fixture('message.age'), mail(alice.keyFile, hqc.keyFile)),
      'ERR_IDENTITY',
      /different depths/,
    );
  });
});
