import { expect, test } from 'vitest';
import { coreNames, loadCore } from '../../ts/hw/index.ts';
import { sha256 } from '../support/bytes.ts';
import { expectFailure, succeeded, workspace } from './support.ts';

test('without a core, it lists them', () => {
  expect(succeeded(workspace().sh('codekem sim')).stdout.trim().split('\n')).toEqual(coreNames);
});

test("it prints the RTL's cycles beside the paper's", async () => {
  const core = await loadCore('mdpc-decoder-parallel');
  const { cycles, passes } = core.run('decrypt', core.example('decrypt', 7).input);
  const { stdout } = succeeded(workspace().sh('codekem sim mdpc-decoder-parallel --seed 7'));
  expect(stdout).toMatch(new RegExp(`^  total +${cycles.toLocaleString('en-US')}`, 'm'));
  expect(stdout).toMatch(/^ {2}pass \(mean of 2\) +4,801 +4,811$/m);
  expect(stdout).toContain(`Passes: ${passes}.`);
  expect(stdout).toMatch(/agrees with the software\.\n$/);
});

test('a whole KEM makes a key, encapsulates, and decapsulates twice', () => {
  const { stdout } = succeeded(workspace().sh('codekem sim mceliece348864-fast --size toy'));
  expect(stdout.match(/^\S.*?(?= +Cycles)/gm)).toEqual([
    'keygen',
    'encapsulate',
    'decapsulate',
    'decapsulate with the key kept',
  ]);
  expect(stdout.match(/agrees with the software/g)).toHaveLength(4);
});

test("--trace writes the library's waveform, and overwrites nothing", async () => {
  const core = await loadCore('mdpc-encoder', { size: 'toy' });
  const run = core.start('encrypt', core.example('encrypt', 1).input);
  const waveform = await run.trace({ from: 2, to: 9, signals: ['phase', 'done'] });
  const work = workspace();
  succeeded(
    work.sh('codekem sim mdpc-encoder --size toy --trace a.fst --from 2 --to 9 --signals phase,done'),
  );
  expectFailure(work.sh('codekem sim mdpc-encoder --size toy --trace a.fst'), /'a.fst' exists/);
  expect(sha256(work.read('a.fst'))).toBe(sha256(waveform));
});

test.each([
  ['mdpc-encodr', /did you mean mdpc-encoder\?/, 1],
  ['mdpc-encoder --size tiny', /no size named "tiny"/, 1],
  ['mdpc-encoder --operation keygen', /no operation of mdpc-encoder named "keygen"/, 1],
  ['mdpc-encoder --trace a.fst --signals nothing', /no signal in mdpc-encoder named "nothing"/, 1],
  ['mdpc-encoder --trace a.fst --to 99999', /no cycle 99999: the operation ends at/, 1],
  ['mdpc-encoder --trace missing/a.fst', /no such file or directory/, 1],
  ['mdpc-encoder --seed x', /--seed needs whole numbers/, 2],
  ['mdpc-encoder --from 5', /--from needs --trace/, 2],
  ['mceliece348864-fast --trace a.fst', /--trace needs an --operation/, 2],
  ['--size toy', /CORE is missing/, 2],
])('sim %s is refused, and writes nothing', (args, message, status) => {
  const work = workspace();
  const before = work.list();
  expectFailure(work.sh(`codekem sim ${args}`), message, status);
  expect(work.list()).toEqual(before);
});
