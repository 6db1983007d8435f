// The joint Classic McEliece design at the five sizes, in both configurations. With --all, each is compiled
// natively and held to other implementations' outputs.
import { describe, expect, test } from 'vitest';
import { execute } from '../../../tools/execute.ts';
import { designArguments } from '../../../tools/hw/sources.ts';
import { tool } from '../../../tools/toolchain/index.ts';
import { CLASSIC_SIZES } from '../../../ts/api/classic/sizes.ts';
import { classicDrivers } from '../../../ts/hw/cores/classic/drivers.ts';
import { models } from '../../../ts/hw/cores/classic/models.ts';
import { classicKems } from '../../classic/sets.ts';
import { testAgainstVectors } from '../../hw/classic-vectors.ts';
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
  testAgainstVectors(kem, () => nativeCore(model, classicDrivers(kem, model.parameters)), keys);
});
