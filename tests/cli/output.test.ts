// Nothing is lost: what a run does to the files around it when it succeeds, fails or is interrupted.
import { once } from 'node:events';
import { appendFileSync, lstatSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encrypt } from '../../ts/age/index.ts';
import { alice, CHUNK, digest, flip, MESSAGE, sample } from '../age/support.ts';
import { expectFailure, succeeded, workspace } from './support.ts';

const OPEN = 'codekem decrypt -i alice.key message.age';
const plain = sample(20 * CHUNK + 9);
const sealed = await encrypt(plain, alice.recipient);

/** The name and content of every file. */
const snapshot = ({ list, read }) => list().map((name) => [name, digest(read(name))]);

describe('output is refused', () => {
  test.each([
    ['onto the input', ':', `${OPEN} -o ./message.age`, /same file as the input/],
    ['onto a symlink to the input', 'ln -s message.age out', `${OPEN} -o out`, /same file as the input/],
    ['onto a hard link to the input', 'ln message.age out', `${OPEN} -o out`, /same file as the input/],
    ['onto redirected input', ':', 'codekem decrypt -i alice.key -o message.age < message.age', /the input/],
    ['appended to the input', ':', `${OPEN} >> message.age`, /standard output is the same file as the input/],
    ['onto the key', ':', `${OPEN} -o alice.key`, /same file as the key file/],
    ['onto a symlink to the key', 'ln -s alice.key out', `${OPEN} -o out`, /same file as the key file/],
    ['onto a hard link to the key', 'ln alice.key out', `${OPEN} -o out`, /same file as the key file/],
    ['appended to the key', ':', `${OPEN} >> alice.key`, /same file as the key file/],
    [
      'onto a key behind long comments',
      "(yes '# note' | head -n 99999; cat hqc.key) > out",
      `${OPEN} -o out`,
      /holds an identity/,
    ],
    [
      'onto a key that is commented out',
      "sed 's/^/# /' hqc.key > out",
      `${OPEN} -o out`,
      /holds a key inside a #/,
    ],
    ['onto a public key not in use', ':', `${OPEN} -o alice.pub`, /holds a recipient.*never overwritten/],
    ['onto a secret key not in use', ':', 'codekem encrypt -r alice.pub -o alice.key', /holds an identity/],
  ])('%s', (_, setup, script, message) => {
    const folder = workspace();
    succeeded(folder.sh(setup));
    const before = snapshot(folder);
    expectFailure(folder.sh(script), message);
    expect(snapshot(folder)).toEqual(before);
  });

  test('when the shell has emptied the input, so that no empty file passes for it', () => {
    const result = workspace().sh('codekem encrypt -r alice.pub message.age > message.age');
    expectFailure(result, /the shell may have emptied/);
  });
});

describe('a failed run', () => {
  test.each([
    [
      'a damaged end',
      'codekem decrypt -i alice.key -o new damaged',
      /'damaged': the file is cut short, damaged/,
    ],
    ['a damaged end, over an older file', 'codekem decrypt -i alice.key -o old damaged', /damaged/],
    ['no room', 'ulimit -f 100; codekem encrypt -r alice.pub -o old damaged', /'old': file too large/],
  ])('changes no file after %s', (_, script, message) => {
    const folder = workspace();
    folder.write('old', 'older content');
    folder.write('damaged', flip(sealed, -1));
    const before = snapshot(folder);
    expectFailure(folder.sh(script), message);
    expect(snapshot(folder)).toEqual(before);
  });

  test('gives standard output the authentic chunks and no more', () => {
    const result = workspace().sh('codekem decrypt -i alice.key', { input: flip(sealed, -CHUNK) });
    expectFailure(result, `only the first ${19 * CHUNK} bytes`);
    expect(digest(result.bytes)).toBe(digest(plain.subarray(0, 19 * CHUNK)));
  });

  test('gives a redirected output the authentic chunks of a file, and no more', () => {
    const { sh, read, write } = workspace();
    write('damaged', flip(sealed, -CHUNK));
    expectFailure(sh('codekem decrypt -i alice.key damaged > out'), `only the first ${19 * CHUNK} bytes`);
    expect(digest(read('out'))).toBe(digest(plain.subarray(0, 19 * CHUNK)));
  });

  test('is reported when the very last write to standard output is cut short', async () => {
    const input = await encrypt(sample(5000), alice.recipient);
    const result = workspace().sh('ulimit -f 1; codekem decrypt -i alice.key > out', { input });
    expectFailure(result, /standard output: file too large/);
  });

  test('ends quietly when its reader leaves', async () => {
    const run = workspace().start(['encrypt', '-r', 'alice.pub', '/dev/zero']);
    run.child.stdout.once('data', () => run.child.stdout.destroy());
    expect([await run.ended, run.stderr]).toEqual([141, '']);
  });

  test('ends without waiting for the rest of its input', async () => {
    const run = workspace().start(['decrypt', '-i', 'alice.key']);
    run.child.stdin.write(sample(5000));
    expect(await run.ended).toBe(1);
  });
});

test.each(
  'INT TERM HUP QUIT ABRT ALRM IO PROF PWR STKFLT SYS TRAP USR2 VTALRM XCPU'
    .split(' ')
    .map((name) => `SIG${name}`),
)('%s removes the private draft and keeps the older file', async (signal) => {
  const folder = workspace();
  folder.write('old', 'older content');
  const before = snapshot(folder);
  const run = folder.start(['decrypt', '-i', 'alice.key', '-o', 'old']);
  run.child.stdin.write(sealed.subarray(0, 5 * CHUNK));
  const draft = () => folder.list().find((name) => name.endsWith('.part'));
  await expect.poll(() => draft() && folder.read(draft()).length, { timeout: 30_000 }).toBe(4 * CHUNK);
  expect(folder.mode(draft())).toBe(0o600);
  run.child.kill(signal);
  expect(await run.ended).toBe(signal);
  expect(snapshot(folder)).toEqual(before);
});

test('a key that appears during a run is kept', async () => {
  const { start, list, read, write } = workspace();
  const run = start(['encrypt', '-r', 'hqc.pub', '-o', 'late']);
  await expect.poll(() => list().join(), { timeout: 30_000 }).toContain('.part');
  write('late', alice.keyFile);
  run.child.stdin.end();
  expect([await run.ended, read('late').toString()]).toEqual([1, alice.keyFile]);
  expect([run.stderr, list().join()]).toEqual([
    expect.stringContaining('never overwritten'),
    expect.not.stringContaining('.part'),
  ]);
});

test.each([
  ['is cut short', (path) => truncateSync(path, 1000), 1, /cut short while it was being read/],
  [
    'is written over',
    (path) => writeFileSync(path, 'x', { flag: 'r+' }),
    1,
    /changed while it was being read/,
  ],
  ['only grows', (path) => appendFileSync(path, 'x'), 0, /^$/],
])('an input that %s during a run', async (_, change, status, message) => {
  const { start, path, write } = workspace();
  write('in', new Uint8Array(8 << 20));
  const run = start(['encrypt', '-r', 'hqc.pub', 'in']);
  await once(run.child.stdout, 'readable');
  change(path('in'));
  run.child.stdout.resume();
  expect([await run.ended, run.stderr]).toEqual([status, expect.stringMatching(message)]);
});

describe('the file system', () => {
  const spied = (script, FAIL = '') =>
    workspace().sh(script, { env: { NODE_OPTIONS: `--import=${new URL('spy.js', import.meta.url)}`, FAIL } });

  test.each([
    [`${OPEN} -o out`, 'fsync draft, rename out, fsync work'],
    [`${OPEN} > out`, 'fsync out'],
    ['codekem keygen --kem hqc1v51 -o bob', 'fsync bob.key, fsync bob.pub, fsync work'],
    [
      'codekem encrypt -r hqc.pub --out-dir a/b hqc.pub',
      'fsync a, fsync work, fsync draft, rename hqc.pub.age, fsync b',
    ],
  ])('has everything on the disk when %s ends', (script, calls) => {
    const { status, stderr } = spied(script);
    expect([status, stderr.trim().replaceAll('\n', ', ')]).toEqual([0, calls]);
  });

  test.each([
    ['renameSync EBUSY', /'out': it cannot be replaced, as happens to a mounted file .* with >/],
    ['renameSync EPERM', /another user's file .* with >/],
    ['openSync EACCES', /'out': no file can be made in its folder, '.'.* with >/],
    ['fsyncSync EIO', /EIO/],
  ])('may refuse %s, and the message says what to do', (failure, message) => {
    expectFailure(spied(`${OPEN} -o out; status=$?; ls -A | grep part >&2; exit $status`, failure), message);
  });

  test('may have no way to flush a folder', () => succeeded(spied(`${OPEN} -o out`, 'fsyncSync EINVAL')));
});

describe('a run that succeeds', () => {
  test('makes decrypted files private, and lets the umask decide for encrypted ones', () => {
    const { sh, mode } = workspace();
    succeeded(sh(`${OPEN} -o plain && codekem encrypt -r alice.pub -o sealed plain`));
    expect([mode('plain'), mode('sealed')]).toEqual([0o600, 0o644]);
  });

  test('keeps the mode of a file that it replaces, without set-user-ID', () => {
    const { sh, mode, read } = workspace();
    succeeded(sh(`echo old > out; chmod 4760 out; ${OPEN} -o out`));
    expect([mode('out'), read('out').toString()]).toEqual([0o760, MESSAGE]);
  });

  test.each(['echo old > deep/target', ':'])('writes through links, after %s', (setup) => {
    const { sh, read, path } = workspace();
    const links = 'mkdir -p deep/er; ln -s deep/er short; ln -s ../target short/link; ln -s short/link out';
    succeeded(sh(`${links}; ${setup}; ${OPEN} -o out`));
    expect(read('deep/target').toString()).toBe(MESSAGE);
    expect(lstatSync(path('out')).isSymbolicLink()).toBe(true);
  });

  test('writes into a FIFO and leaves it one, and reads from one', () => {
    const { sh, path } = workspace();
    const script =
      'mkfifo in out; cat message.age > in & cat out & codekem decrypt -i alice.key -o out in; wait';
    expect(succeeded(sh(script)).stdout).toBe(MESSAGE);
    expect(statSync(path('out')).isFIFO()).toBe(true);
  });

  test('may read and write /dev/null at once', () => {
    succeeded(workspace().sh('codekem encrypt -r alice.pub /dev/null > /dev/null'));
  });

  test("respects a shell's >> behind /dev/stdout", () => {
    const { sh, read } = workspace();
    succeeded(sh(`echo old > log; ${OPEN} -o /dev/stdout >> log`));
    expect(read('log').toString()).toBe(`old\n${MESSAGE}`);
  });
});
