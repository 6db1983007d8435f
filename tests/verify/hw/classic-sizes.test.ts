// The joint Classic McEliece design at the five sizes, in both configurations. With --all, each is compiled
// natively and held to other implementations' outputs.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { execute } from '../../../tools/execute.ts';
import { designArguments } from '../../../tools/hw/sources.ts';
import { tool } from '../../../tools/toolchain/index.ts';
import { CLASSIC_SIZES } from '../../../ts/api/classic/sizes.ts';
import { classicDrivers } from '../../../ts/hw/cores/classic/drivers.ts';
import { models } from '../../../ts/hw/cores/classic/models.ts';
import { classicKems } from '../../classic/sets.ts';
import { attemptsOf, total } from '../../hw/classic-support.ts';
import { testAgainstVectors } from '../../hw/classic-vectors.ts';
import { seedFor } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { nativeCore } from './native.ts';

const designs = Object.entries(CLASSIC_SIZES).flatMap(([size, { m, n, t }]) =>
  models
    .filter((model) => model.size === 'full')
    .map((model) => ({
      ...model,
      core: model.core.replace('mceliece348864', size),
      parameters: { ...model.parameters, M: m, N: n, T: t },
      kem: classicKems.find((kem) => kem.name === `${size}pc`),
    })),
);

test.each(designs)('$core lints', async (design) => {
  const lint = ['--lint-only', '-Wall', '--top-module', design.top, ...designArguments(design)];
  await expect(execute(tool('verilator', 'simulation'), lint)).resolves.toBeUndefined();
});

if (!ALL) test.skip('outside vectors in native simulation: only with --all', () => {});

describe.each(ALL ? designs : [])('$core in native simulation', ({ kem, ...model }) => {
  // A lightweight key takes up to 100 million cycles, so one has to do.
  const keys = model.core.endsWith('light') ? 1 : undefined;
  let built = null;
  const build = () => (built ??= nativeCore(model, classicDrivers(kem, model.parameters)));
  testAgainstVectors(kem, build, keys);

  if (model.core.endsWith('light')) return;
  test('takes the cycles that the manual gives', async () => {
    const core = await build();
    // A secret key starts with the seed of the attempt that succeeded.
    const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'cycles'));
    const { phases } = core.run('keygen', { seed: secretKey.subarray(0, 32) });
    const failure = phases.slice(0, phases.findIndex(({ name }) => name === 'check') + 1);
    const sent = core.run('encapsulate', { publicKey });
    const open = () => core.run('decapsulate', { cipherText: sent.output.cipherText, secretKey }).cycles;
    const cycles = [total(phases) + 2.4 * total(failure), total(attemptsOf(sent).at(-1)), open(), open()];

    const rows = readFileSync('docs/hardware-classic.md', 'utf8').split('\n');
    const row = rows.find((line) => line.startsWith(`| \`${kem.name}\``));
    const ours = (cell) => Number(cell.replace(/\(.*|,/g, ''));
    expect(cycles.map(Math.round)).toEqual(row.split('|').slice(2, 6).map(ours));
  });
});
