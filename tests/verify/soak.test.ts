import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ALL } from '../support/depth.ts';
import { moduleOf, smallKems } from '../support/kems.ts';

function soak(...args) {
  const output = execFileSync(process.execPath, [
    '--expose-gc',
    '--import=tsx',
    'tests/verify/soak.ts',
    ...args,
  ]);
  const { samples, sameInstance } = JSON.parse(output);
  return { sameInstance, growth: samples.at(-1) - samples[0] };
}

// Ten bytes for each of the last 80,000 calls.
const FLAT = 800_000;
const onePerModule = [...new Map(smallKems.map((kem) => [moduleOf(kem), kem])).values()];

// The TypeScript that could leak is nearly the same for all.
test.each(ALL ? onePerModule : onePerModule.slice(-1))(
  '$name: 100,000 mixed calls leave memory flat',
  ({ name }) => {
    const { sameInstance, growth } = soak(name);
    expect(sameInstance).toBe(true);
    expect(growth).toBeLessThan(FLAT);
  },
);

test('keys that are kept show as growth', () => {
  expect(soak('mceliece348864f', 'leak').growth).toBeGreaterThan(FLAT);
});
