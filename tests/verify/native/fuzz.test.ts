// libFuzzer on the modules' C, under ASan and UBSan. FUZZ_SECONDS sets the time for each module.
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { findKem, kems, moduleOf, verifiedKems } from '../../support/kems.ts';
import { inDecapsulation, withMutant } from '../leaks/mutant.ts';
import { build, SANITIZERS } from './build.ts';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 1);
// Comparisons are with loop bounds, which an input cannot steer, and tracing them is slow.
const FUZZER = ['-fsanitize=fuzzer', '-fno-sanitize-coverage=trace-cmp'];
/** Room for 16 edits, all of it used from the start. */
const OPTIONS = [
  '-seed=1',
  '-max_len=130',
  '-len_control=0',
  '-timeout=600',
  `-artifact_prefix=${tmpdir()}/`,
];

async function fuzz(spec, limit) {
  const variants = kems.filter((kem) => moduleOf(kem).name === spec.name).length;
  const program = await build(spec, 'fuzz.c', [...SANITIZERS, ...FUZZER, `-DVARIANTS=${variants}`]);
  return spawnSync(program, [...OPTIONS, limit], { encoding: 'utf8', maxBuffer: 1 << 26 });
}

test.each([...new Set(verifiedKems.map(moduleOf))])('$name', { timeout: 0 }, async (spec) => {
  const { status, stderr } = await fuzz(spec, `-max_total_time=${SECONDS}`);
  expect(status, stderr).toBe(0);
  console.log(spec.name, stderr.match(/^#\d+\sDONE .*/m)[0]);
});

test('a fault that only a rejected ciphertext reaches is found', async () => {
  const fault = 'if (!accepted) ((volatile uint8_t *)word)[sizeof word + variant] = 0;';
  const { status, stderr } = await withMutant(
    moduleOf(findKem('mceliece348864')),
    inDecapsulation(fault),
    (spec) => fuzz(spec, '-runs=20000'),
  );
  expect(stderr).toMatch(/stack-buffer-overflow|out of bounds|insufficient space/);
  expect(status).not.toBe(0);
});
