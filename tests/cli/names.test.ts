// Names that are not what they seem: descriptors, standard input twice over, and bytes that are not UTF-8.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { MESSAGE } from '../age/support.ts';
import { expectFailure, succeeded, workspace } from './support.ts';

const OPEN = 'codekem decrypt -i hqc.key message-hqc.age';
const SEAL = 'codekem encrypt -r hqc.pub';

describe('a name for an open descriptor', () => {
  test.each([
    [':', '/dev/fd/3'],
    [':', '/proc/self/fd/3'],
    [':', '/proc/thread-self/fd/3'],
    [':', '/proc/$$/fd/3'],
    ['ln -s /dev/fd fds; ln -s fds/3 link', 'link'],
  ])('is written through it: %s %s', (setup, name) => {
    const { sh, list } = workspace();
    const script = `${setup}; exec 3<>gone; rm gone; echo first >&3; ${OPEN} -o ${name} && cat /dev/fd/3`;
    expect(succeeded(sh(script)).stdout).toBe(`first\n${MESSAGE}`);
    expect(list().filter((file) => /gone|part/.test(file))).toEqual([]);
  });

  test.each(['/dev/stderr', '/dev/fd/2', 'log'])('keeps what 2>> meant to keep, as %s', (name) => {
    const { sh, read } = workspace();
    succeeded(sh(`echo old > log; ${OPEN} -o ${name} 2>> log`));
    expect(read('log').toString()).toBe(`old\n${MESSAGE}`);
  });

  test('may be a socket, for the output and for standard input', () => {
    const { path, read } = workspace();
    const args = ['decrypt', '-i', path('hqc.key'), '-o', '/dev/fd/3', '/dev/stdin'];
    const options = { input: read('message-hqc.age'), stdio: Array(4).fill('pipe'), encoding: 'latin1' };
    const { output } = spawnSync(process.execPath, ['dist/cli/codekem.js', ...args], options);
    expect(output.slice(1)).toEqual(['', '', MESSAGE]);
  });

  test.each([3, 4, 5, 7, 99])('is refused if the caller did not open it: %i', (number) => {
    expectFailure(workspace().sh(`${OPEN} -o /dev/fd/${number}`), /was not open when the command started/);
  });

  test('does not get past the guard of keys', () => {
    expectFailure(workspace().sh(`${OPEN} -o /dev/fd/3 3<>alice.key`), /never overwritten/);
  });
});

test.each([
  'cat hqc.pub | codekem encrypt -r /dev/stdin -o message.age',
  'codekem encrypt -r /dev/fd/0 -o message.age < hqc.pub',
  'cat hqc.pub | codekem encrypt -r - -o message.age /proc/self/fd/0',
  'cat hqc.pub | codekem encrypt -r /dev/fd/3 -o message.age 3<&0',
  'ln -s /dev/stdin link; cat hqc.pub | codekem encrypt -r link -o message.age',
  'mkfifo pipe; codekem encrypt -r pipe -o message.age ./pipe',
  'echo secret | codekem decrypt -i hqc.key --passphrase-file /dev/stdin -o message.age',
])('one stream is not read twice: %s', (script) => {
  const { sh, read } = workspace();
  const before = read('message.age');
  expectFailure(sh(script), /can supply only one thing/, 2);
  expect(read('message.age')).toEqual(before);
});

test.each([
  `${SEAL} -o "$name" hqc.pub`,
  `ln -s "$name" link; ${SEAL} -o link hqc.pub`,
  `${SEAL} --out-dir "$name" hqc.pub`,
  'codekem keygen --kem hqc1v51 -o "$name"',
  'codekem decoders --trials 1 -o "$name"',
  `${SEAL} "$name" > /dev/null`,
])('a name that is not UTF-8 is refused: %s', (script) => {
  const { sh, list } = workspace();
  expectFailure(sh(`name=$(printf 'caf\\351'); ${script}`), /this name is not UTF-8/);
  expect(list().filter((name) => name.startsWith('caf'))).toEqual([]);
});

test('a folder whose name is not UTF-8 can be worked in', () => {
  const script = `name=$(printf 'caf\\351'); mkdir "$name"; cp hqc.key message-hqc.age "$name"; cd "$name"`;
  expect(succeeded(workspace().sh(`${script}; ${OPEN} -o out && cat out; cd ..; rm -r "$name"`)).stdout).toBe(
    MESSAGE,
  );
});
