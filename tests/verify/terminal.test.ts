// Passphrases at a real terminal, with the command and with the real age command.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { tool } from '../../tools/toolchain/index.ts';
import { loadIdentity } from '../../ts/age/index.ts';
import { MESSAGE } from '../age/support.ts';
import { succeeded, workspace } from '../cli/support.ts';

const driver = fileURLToPath(new URL('terminal.py', import.meta.url));
const WORDS = 'correct horse\r';
const KEYGEN = 'codekem keygen --kem hqc1v51 -p -o bob';

function terminal() {
  const folder = workspace(tool('age'));
  function type(script, ...keys) {
    const { stdout } = succeeded(folder.sh('python3 "$@"', { args: [driver, script, ...keys] }));
    const { shown, ...after } = JSON.parse(stdout);
    expect(after).toEqual({ echoes: true, untyped: [] });
    expect(shown).not.toMatch(/correct|horse|Zoë/);
    return shown;
  }
  return { ...folder, type };
}

test('a new passphrase is asked for twice, may be corrected, and is not shown', async () => {
  const { type, read } = terminal();
  expect(type(KEYGEN, 'Zoë x\x7f\r', 'oops\x15Zoë \r')).toMatch(/new key: \s+The same again: .*status 0/s);
  expect((await loadIdentity(read('bob.key'), { passphrase: 'Zoë ' })).recipient).toBe(`${read('bob.pub')}`);
});

test.each([
  ['two that differ', [WORDS, 'other\r'], /passphrases differ.*status 1/s],
  ['an empty one', ['\r'], /passphrase is empty.*status 1/s],
  ['Ctrl-D', ['\x04'], /passphrase is missing.*status 1/s],
  ['Ctrl-C', ['horse\x03'], /: \s+status 130/],
  ['Ctrl-C at the second question', [WORDS, '\x03'], /: \s+status 130/],
])('after %s the terminal is as it was, and there is no key', (_, keys, shown) => {
  const { type, list } = terminal();
  expect(type(KEYGEN, ...keys)).toMatch(shown);
  expect(list().join()).not.toContain('bob');
});

test('the terminal is asked while standard input and output carry data', () => {
  const { type, read } = terminal();
  const script = 'cat message-hqc.age | codekem decrypt -i protected-lightly.key > out 2> errors';
  expect(type(script, 'wrong\r')).toMatch(/^Passphrase for 'protected-lightly.key': \s+status 1/);
  expect(type(script, WORDS)).toContain('status 0');
  expect([`${read('out')}`, `${read('errors')}`]).toEqual([MESSAGE, '']);
  expect(type('codekem inspect protected-lightly.key', WORDS)).toMatch(/under a passphrase.*hqc1v51/s);
});

test('age opens our armor with our protected key', () => {
  const { type, read } = terminal();
  type('codekem encrypt -a -r hqc.pub -o sealed hqc.pub && age -d -i protected.key -o out sealed', WORDS);
  expect(read('out')).toEqual(read('hqc.pub'));
});

test.each(['', '-a'])('we read a key file that age -p %s has protected', (flag) => {
  const { type, sh } = terminal();
  expect(type(`cat hqc.key alice.key | age -p ${flag} -o ring`, WORDS, WORDS)).toContain('status 0');
  const opened = sh('echo correct horse | codekem decrypt -i ring --passphrase-file - message.age');
  expect(succeeded(opened).stdout).toBe(MESSAGE);
});
