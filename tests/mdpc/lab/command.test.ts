import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { measureDecoder } from '../../../ts/lab/index.ts';
import { expectFailure, succeeded, terminals, workspace } from '../../cli/support.ts';

const SMALL = 'codekem decoders --decoder b,D3 --errors 90,96 --seed 5';

const withoutTimes = (text) =>
  JSON.parse(text, (key, value) => (/milliseconds/i.test(key) ? undefined : value));

test('by default it prints the 56 rows of Table VIII, with illegible cells blank', () => {
  const { stdout } = succeeded(workspace().sh('codekem decoders --trials 2'));
  expect(stdout.match(/^[A-D]\d? +\d\d /gm)).toHaveLength(56);
  expect(stdout).toMatch(/^Variable-time/);
  expect(stdout).toMatch(/^A +84 +\d\.\d{3} +5\.292 +0 +0 +0 to 8\.4e-1 +0 +\d+ +1\.00 +1\.00$/m);
  expect(stdout).toMatch(/^B +90 +[\d.]+ +5\.019 .* 1\.5e-1 +\d+ +[\d.]+ +0\.73$/m);
  expect(stdout).toMatch(/^D2 +90 +\d\.\d{3} +0 +0 +0 to 8\.4e-1 +\d+ +[\d.]+$/m);
});

test("its JSON holds the library's counts, on any number of threads", async () => {
  const { sh, read } = workspace();
  const range = '--first-trial 30 --trials 600';
  succeeded(sh(`${SMALL} ${range} -j 1 -o one.json`));
  const report = withoutTimes(read('one.json').toString());
  expect(withoutTimes(succeeded(sh(`${SMALL} ${range} -j 5 -o -`)).stdout)).toEqual(report);

  const shared = { r: 4801, sampler: 'toggle', seed: 5, firstTrial: 30, trials: 600, passes: 10 };
  const results = [];
  for (const cell of ['B', 'D3'].flatMap((decoder) => [90, 96].map((errors) => ({ decoder, errors })))) {
    results.push({ ...cell, ...withoutTimes(JSON.stringify(await measureDecoder({ ...shared, ...cell }))) });
  }
  expect(report).toEqual({ format: 'codekem-decoders/1', ...shared, thresholds: [28, 26, 24, 23], results });
});

test('the format and the counts of a seed are frozen', () => {
  const { stdout } = succeeded(workspace().sh(`${SMALL} --trials 100 -o -`));
  const frozen = readFileSync(new URL('fixtures/report.json', import.meta.url), 'utf8');
  expect(withoutTimes(stdout)).toEqual(withoutTimes(frozen));
  expect(Object.keys(JSON.parse(stdout).results[0])).toEqual(Object.keys(JSON.parse(frozen).results[0]));
});

test('with thresholds it runs the decoders that take them, and leaves out the paper', () => {
  const flags = '--block-size 9857 --errors 134 --thresholds 44,41 --passes 5 --sampler exact --trials 1e1';
  const { stdout } = succeeded(workspace().sh(`codekem decoders ${flags}`));
  expect(stdout.match(/^[A-D]\d?(?= +134 )/gm)).toEqual(['B', 'D1', 'D2', 'D3']);
  expect(stdout).toContain(
    'r = 9857, thresholds 44,41, at most 5 passes an attempt\nTrials 0 to 9 of seed 1',
  );
  expect(stdout).not.toContain('Paper');
});

test.each([
  ['--decoder E', /--decoder must be A, B, .* got "E"/],
  ['--errors 90-84', /--errors needs weights or rising ranges from 1 to 4801, got '90-84'/],
  ['--errors 1-1e9', /--errors needs weights/],
  ['--errors 84,', /--errors needs whole numbers, got ''/],
  ['--errors 84-', /--errors needs whole numbers, got '84-'/],
  ['--block-size 100', /--block-size must be 4801, 9857 or 32771, got 100/],
  ['--trials 0', /--trials must be a whole number from 1/],
  ['--trials 1,000', /--trials needs whole numbers, got '1,000'/],
  ['--first-trial 1e16', /--first-trial must be/],
  ['--decoder A --thresholds 28', /decoder A takes no thresholds/],
  ['-j 0', /--jobs must be from 1/],
])('decoders %s is wrong usage', (flags, message) => {
  expectFailure(workspace().sh(`codekem decoders ${flags}`), message, 2);
});

test.each([
  ['older.json', /'older.json' exists, and results are never overwritten/],
  ['missing/out.json', /no such file or directory/],
  ['.', /this is a directory/],
])('-o %s is refused before the first trial', (name, message) => {
  const { sh, read, write } = workspace();
  write('older.json', 'a week of work');
  expectFailure(sh(`codekem decoders --trials 1e12 -o ${name}`), message);
  expect(read('older.json').toString()).toBe('a week of work');
});

describe('a run that is stopped', () => {
  async function underWay(space) {
    const args = 'decoders --decoder B --errors 90 --first-trial 7 --trials 1e9 -j 2 -o part.json';
    const run = Object.assign(space.start(args.split(' '), terminals('stderr')), { stdout: '' });
    run.child.stdout.on('data', (text) => {
      run.stdout += text;
    });
    const progress = /0% {2}[\d,]{5,} of 1,000,000,000 trials {2}about [\d.]+ h left/;
    await vi.waitFor(() => expect(run.stderr).toMatch(progress), 60_000);
    return run;
  }

  test.each(['SIGINT', 'SIGTERM'])(
    'by %s keeps its finished trials and says how to go on',
    async (signal) => {
      const space = workspace();
      const run = await underWay(space);
      run.child.kill(signal);
      expect(await run.ended).toBe(signal);

      const { trials, results } = JSON.parse(space.read('part.json'));
      expect(run.stdout).toContain(`Trials 7 to ${trials + 6} `);
      expect(run.stderr).toContain(`the rest is --first-trial ${7 + trials} --trials ${1e9 - trials}\n`);
      const options = { decoder: 'B', errors: 90, sampler: 'toggle', firstTrial: 7, trials };
      const { failures, iterations } = await measureDecoder(options);
      expect(results).toMatchObject([{ trials, failures, iterations }]);
    },
  );

  test('loses neither its results nor a file that took their name meanwhile', async () => {
    const space = workspace();
    const run = await underWay(space);
    space.write('part.json', "another job's");
    run.child.kill('SIGINT');
    expect(await run.ended).toBe(1);
    expect(space.read('part.json').toString()).toBe("another job's");
    expect(JSON.parse(run.stdout).trials).toBeGreaterThan(0);
    expect(run.stderr).toContain('the JSON went to standard output instead');
  });
});
