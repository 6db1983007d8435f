import { readFileSync } from 'node:fs';
import { armor } from 'age-encryption';
import { describe, expect, test } from 'vitest';
import { decrypt, encrypt, loadIdentity } from '../../ts/age/index.ts';
import { bytesOf } from '../../ts/cli/progress.ts';
import { alice, CHUNK, digest, fixture, MESSAGE, SAVED, SMALL, sample } from '../age/support.ts';
import { expectFailure, succeeded, terminals, workspace } from './support.ts';

const { fingerprint } = alice;

describe('usage', () => {
  test('--version and --help', () => {
    const { sh } = workspace();
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(succeeded(sh('codekem --version')).stdout).toBe(`${version}\n`);
    expect(succeeded(sh('codekem --help')).stdout).toContain('codekem encrypt -r NAME.pub [-o OUT] [IN]');
    expect(succeeded(sh('codekem help decrypt')).stdout).toContain('-i, --identity NAME.key');
  });

  test.each([
    ['', /start with a command \(keygen, encrypt, decrypt, inspect, decoders, sim, image\)/],
    ['encrpyt', /no command 'encrpyt'; did you mean encrypt\?/],
    ['encrypt --recipent alice.pub', /did you mean --recipient\?/],
    ['encrypt message.age', /-r NAME.pub is missing; usage: codekem encrypt/],
    ['encrypt -r -o out', /-r needs a value/],
    ['encrypt -r alice.pub -o a -o b', /-o can be given only once/],
    ['decrypt -i alice.key message.age out', /'out' is an argument too many/],
    ['decrypt -i -', /standard input can supply only one thing/],
    ['keygen', /-o NAME is missing/],
    ['keygen -o bob alice.key', /'alice.key' is an argument too many/],
    ['keygen -y -p alice.key', /-y makes no key/],
    ['keygen -o bob --passphrase-file alice.key', /--passphrase-file needs -p/],
    ['keygen -o bob --passphrase=secret', /^(?!.*secret).*--passphrase takes no value/],
    ['encrypt -r alice.pub --out-dir d', /needs files, not standard input/],
    ['encrypt -r alice.pub --out-dir d -o e message.age', /not both/],
    ['keygen -o keys/', /needs a name/],
    ['inspect', /FILE is missing/],
  ])('codekem %s', (args, message) => expectFailure(workspace().sh(`codekem ${args}`), message, 2));
});

describe('keygen', () => {
  test('writes a pair that belongs together, the secret half private', async () => {
    const { sh, read, mode } = workspace();
    const { stdout } = succeeded(sh(`umask 0; codekem keygen --kem ${SMALL} -o bob`));
    const identity = await loadIdentity(read('bob.key'));
    expect(digest(read('bob.pub'))).toBe(digest(identity.recipient));
    expect(read('bob.key').toString()).toMatch(/^(# .*\n)+AGE-PLUGIN-CODEKEM-1[A-Z0-9]+\n$/);
    expect(mode('bob.key')).toBe(0o600);
    expect(stdout).toContain(identity.fingerprint);
    expect(stdout).not.toContain('AGE-PLUGIN');
  });

  test('takes the default KEM, and a name that has its ending already', () => {
    const { sh, read } = workspace();
    expect(succeeded(sh('codekem keygen -o bob.key')).stdout).toMatch(/^For new keys, --kem hqc3v51 is/m);
    expect(read('bob.pub').toString().slice(0, 100)).toContain('KEM: mceliece6688128f');
  });

  test.each(['-', '/dev/stdout'])('-o %s prints a key file, and writes nothing', async (name) => {
    const { sh, list } = workspace();
    const before = list();
    const { stdout } = succeeded(sh(`codekem keygen --kem hqc1v51 -o ${name}`));
    expect(stdout).toMatch(/^(# .*\n)+AGE-PLUGIN-CODEKEM-1[A-Z0-9]+\n$/);
    expect(stdout).toContain((await loadIdentity(stdout)).fingerprint);
    expect(list()).toEqual(before);
  });

  test('-y gives the recipient of each key, and overwrites no key with it', () => {
    const { sh, read } = workspace();
    const both = succeeded(sh('cat hqc.key alice.key | codekem keygen -y')).stdout;
    expect(digest(both)).toBe(digest(`${read('hqc.pub')}${alice.recipient}`));
    succeeded(sh('codekem keygen -y -o again hqc.key'));
    expect(read('again')).toEqual(read('hqc.pub'));
    expectFailure(sh('codekem keygen -y -o hqc.key hqc.key'), /same file as the key file/);
    expectFailure(sh('codekem keygen -y -o alice.key hqc.key'), /never overwritten/);
    expectFailure(sh('codekem keygen -y hqc.pub'), /but this is a recipient/);
  });

  test.each(['echo old > bob.key', 'echo old > bob.pub', 'ln -s elsewhere bob.key'])(
    'stops after %s',
    (setup) => {
      const { sh } = workspace();
      const before = sh(`${setup}; ls -l`).stdout;
      expectFailure(sh('codekem keygen -o bob'), /exists, and keys are never overwritten/);
      expect(sh('ls -l').stdout).toBe(before);
    },
  );

  test.each([
    ['codekem keygen --kem mceliece348846f -o bob', /did you mean mceliece348864f\?/],
    [`codekem keygen --kem ${SMALL} -o nowhere/bob`, /'nowhere\/bob.key': no such file or directory/],
    [`ulimit -f 8; codekem keygen --kem ${SMALL} -o bob`, /'bob.pub': file too large/],
  ])('leaves nothing after %s', (script, message) => {
    const { sh, list } = workspace();
    const before = list();
    expectFailure(sh(script), message);
    expect(list()).toEqual(before);
  });
});

describe('encrypt and decrypt', () => {
  test.each([0, CHUNK, (3 << 20) + 1])('agree with the library on %i bytes', async (length) => {
    const { sh, read, write } = workspace();
    const plain = sample(length);
    write('plain', plain);
    succeeded(sh('codekem encrypt -r alice.pub -o sealed plain'));
    expect(digest(await decrypt(read('sealed'), alice.identity))).toBe(digest(plain));
    const input = await encrypt(plain, alice.recipient);
    expect(digest(succeeded(sh('codekem decrypt -i alice.key', { input })).bytes)).toBe(digest(plain));
  });

  test('take several keys, and - for the standard streams', () => {
    const { sh } = workspace();
    const script = `codekem keygen --kem ${SMALL} -o bob > /dev/null
      codekem encrypt -r bob.pub --recipient=alice.pub -o - - > both
      codekem decrypt -i bob.key < both
      codekem decrypt -i bob.key -i - message.age < alice.key`;
    expect(succeeded(sh(script, { input: 'for both\n' })).stdout).toBe(`for both\n${MESSAGE}`);
  });

  test('read keys and armor that PowerShell saved', () => {
    const { sh, write } = workspace();
    const save = SAVED['UTF-16 from PowerShell'];
    write('alice.key', save(alice.keyFile));
    write('alice.pub', save(alice.recipient));
    write('armored', save(armor.encode(fixture('message.age'))));
    const script =
      'codekem decrypt -i alice.key armored | codekem encrypt -r alice.pub | codekem decrypt -i alice.key';
    expect(succeeded(sh(script)).stdout).toBe(MESSAGE);
  });

  test.each([
    ['encrypt -r alice.key message.age', /'alice.key': expected a recipient .* this is an identity/],
    ['decrypt -i alice.pub message.age', /'alice.pub': expected an identity .* this is a recipient/],
    ['decrypt -i message.age alice.key', /'message.age': expected an identity .* an encrypted file/],
    ['decrypt -i alice.key message-6688128f.age', /not encrypted to this identity.* 1 mceliece6688128f/],
    ['decrypt -i alice.key missing', /'missing': no such file or directory/],
    ['decrypt -i /dev/zero message.age', /too large for a key/],
    ['encrypt -r alice.pub .', /'.': this is a directory/],
    ['encrypt -r alice.pub < .', /standard input: this is a directory/],
    ['encrypt -r alice.pub -o . message.age', /'.': this is a directory/],
    ['encrypt -r alice.pub -o nowhere/out message.age', /'nowhere\/out': no such file or directory/],
    [`encrypt ${'-r alice.pub '.repeat(129)}`, /at most 128 recipients, got 129/],
  ])('name the cause (%#)', (args, message) => {
    const result = workspace().sh(`codekem ${args}`);
    expectFailure(result, message);
    expect(result.stdout).toBe('');
  });

  test('show control characters in a name as escapes, and treat no name as code', () => {
    const { sh, write, read } = workspace();
    const name = '-\x1b[2J\n$(touch x)\u202e';
    const run = () => sh('codekem decrypt -i alice.key -o "./$1.txt" -- "$1"', { args: [name] });
    expectFailure(run(), "'-\\u{1b}[2J\\u{a}$(touch x)\\u{202e}': no such file");
    write(name, fixture('message.age'));
    succeeded(run());
    expect(read(`${name}.txt`).toString()).toBe(MESSAGE);
  });

  test.each(['decrypt -i "$1" message.age', '"$1"'])('do not show a key given as in: codekem %s', (args) => {
    const { stderr } = workspace().sh(`codekem ${args}`, { args: [alice.keyFile] });
    expect(stderr).toContain('(a secret key, not shown)');
    expect(stderr).not.toContain(alice.identity.slice(20, 30));
  });
});

describe('inspect', () => {
  const key = (type) => `Type:         ${type}\nKEM:          ${SMALL}\nFingerprint:  ${fingerprint}\n`;
  const file = (form) => `Type:        encrypted file (age v1, ${form})\nRecipients:  1 ${SMALL}\n`;

  test.each([
    ['alice.key', key('identity (secret key)')],
    ['alice.pub', key('recipient (public key)')],
    ['message.age', file('binary')],
    ['-', file('armored')],
  ])('%s', (name, expected) => {
    const input = name === '-' ? armor.encode(fixture('message.age')) : '';
    expect(succeeded(workspace().sh(`codekem inspect ${name}`, { input })).stdout).toBe(expected);
  });

  test('names a damaged key and a foreign file', () => {
    const { sh } = workspace();
    expectFailure(
      sh('head -n 99 alice.pub | codekem inspect -'),
      /standard input: the recipient is cut short/,
    );
    expectFailure(sh('codekem inspect /dev/zero'), /this is binary data/);
  });
});

describe('on a terminal', () => {
  test('text is shown, and binary output only on request', async () => {
    const { sh, write } = workspace();
    const run = (args) => sh(`codekem ${args}`, { env: terminals('stdout') });
    write('escape.age', await encrypt(Buffer.from('\x1b]0;title\x07'), alice.recipient));
    expect(succeeded(run('decrypt -i alice.key message.age')).stdout).toBe(MESSAGE);
    for (const args of ['encrypt -r alice.pub message.age', 'decrypt -i alice.key escape.age']) {
      const refused = run(args);
      expectFailure(refused, /would garble the terminal/);
      expect(refused.stdout).toBe('');
      expect(succeeded(run(`${args} -o -`)).stdout).not.toBe('');
    }
  });

  test('progress is drawn, and cleared at the end', async () => {
    const run = workspace().start(['encrypt', '-r', 'alice.pub', '-o', 'out'], terminals('stderr'));
    run.child.stdin.write(sample(3 << 20));
    await expect.poll(() => run.stderr, { timeout: 30_000 }).toContain('\r3.0 MiB  ');
    run.child.stdin.end();
    expect(await run.ended).toBe(0);
    expect(run.stderr.endsWith('\r\x1b[K')).toBe(true);
  });

  test('the bar fits any width that its figures fit', () => {
    const line = (columns) => bytesOf(2 ** 31)(512 << 20, 2, columns);
    expect(line(80)).toBe(`[${'#'.repeat(7)}${'-'.repeat(23)}]  25%  512.0 MiB of 2.0 GiB  256.0 MiB/s`);
    for (let columns = 46; columns < 100; columns++) expect(line(columns).length).toBeLessThan(columns);
  });
});
