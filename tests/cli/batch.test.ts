// Several keys in one file, armor, and --out-dir.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decrypt } from '../../ts/age/index.ts';
import { MESSAGE } from '../age/support.ts';
import { expectFailure, succeeded, terminals, workspace } from './support.ts';

const SEAL = 'codekem encrypt -r hqc.pub';

test('every key of a file is used, and inspect lists them all', () => {
  const { sh } = workspace();
  succeeded(
    sh(
      'cat hqc.pub alice.pub > team; cat hqc.key alice.key > ring; echo hi | codekem encrypt -r team -o out',
    ),
  );
  const opened = sh(
    'codekem decrypt -i hqc.key out; codekem decrypt -i alice.key out; codekem decrypt -i ring message.age',
  );
  expect(succeeded(opened).stdout).toBe(`hi\nhi\n${MESSAGE}`);
  expect(
    succeeded(sh('cat ring team | codekem inspect -')).stdout.match(
      /identity|recipient|hqc1v51|mceliece\w+/g,
    ),
  ).toEqual(['identity', 'recipient'].flatMap((type) => [type, 'hqc1v51', type, 'mceliece348864f']));
});

test('armor may go to a terminal', async () => {
  const { sh, read } = workspace();
  const { bytes, stdout } = succeeded(sh(`${SEAL} -a`, { input: MESSAGE, env: terminals('stdout') }));
  expect(stdout).toMatch(
    /^-----BEGIN AGE ENCRYPTED FILE-----\n(.{64}\n)+.*\n-----END AGE ENCRYPTED FILE-----\n$/,
  );
  expect(Buffer.from(await decrypt(bytes, read('hqc.key'))).toString()).toBe(MESSAGE);
});

test('--out-dir adds and drops .age, and reads the keys once', () => {
  const { sh, read, mode, path } = workspace();
  succeeded(
    sh(
      `mkdir in; echo 1 > in/a.txt; echo 2 > 'b c'; cat hqc.pub | codekem encrypt -r - --out-dir new/sealed in/a.txt 'b c'`,
    ),
  );
  expect(readdirSync(path('new/sealed'))).toEqual(['a.txt.age', 'b c.age']);
  succeeded(sh('cat hqc.key | codekem decrypt -i - --out-dir opened/ new/sealed/*'));
  expect([`${read('opened/a.txt')}${read('opened/b c')}`, mode('opened/a.txt')]).toEqual(['1\n2\n', 0o600]);
});

test('--out-dir reports each bad file, leaves no output for it, and goes on', () => {
  const { sh, read, path } = workspace();
  const setup =
    'head -c -1 message-hqc.age > cut.age; cp message-hqc.age plain; cp plain key.age; mkdir o; cp alice.key o/key';
  const inputs = 'cut.age gone.age message.age plain key.age o message-hqc.age';
  const { status, stderr } = sh(`${setup}; codekem decrypt -i hqc.key --out-dir o ${inputs}`);
  const causes = [
    /'cut.age'.*cut short/,
    /'gone.age': no such/,
    /'message.age'.*not encrypted to/,
    /'plain'.*end in .age/,
  ];
  const expected = [...causes, /'o\/key' holds an identity/, /'o'/, /6 of 7 files failed/];
  expect([status, stderr.trimEnd().split('\n')]).toEqual([
    1,
    expected.map((line) => expect.stringMatching(line)),
  ]);
  expect([readdirSync(path('o')), read('o/message-hqc').toString()]).toEqual([
    ['key', 'message-hqc'],
    MESSAGE,
  ]);
});

test('--out-dir refuses two inputs of one name before it writes anything', () => {
  const { sh, list } = workspace();
  const result = sh(`mkdir d; touch x d/x; ${SEAL} --out-dir o hqc.pub x d/x`);
  expectFailure(result, /'x' and 'd\/x' have one name/, 2);
  expect(list()).not.toContain('o');
});

test('--out-dir writes over no other input, and no earlier output', async () => {
  const { sh, read } = workspace();
  const first = sh(`echo 1 > a; echo 2 > a.age; ${SEAL} --out-dir . a a.age`);
  expect([first.status, first.stderr, `${read('a.age')}`]).toEqual([
    1,
    expect.stringMatching(/same file as an input/),
    '2\n',
  ]);
  const second = sh(`echo 3 > b; mkdir o; ln -s a.age o/b.age; ${SEAL} --out-dir o a b`);
  expect([second.status, second.stderr]).toEqual([
    1,
    expect.stringMatching(/same file as an earlier output/),
  ]);
  expect(Buffer.from(await decrypt(read('o/a.age'), read('hqc.key'))).toString()).toBe('1\n');
});
