// The public surface of the first release. A name may join it, and none may leave.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { run } from '../package/programs.ts';
import * as surface from './surface.ts';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const frozen = JSON.parse(readFileSync(pathOf('../fixtures/surface/names.json'), 'utf8'));
const flatten = (groups) =>
  Object.entries(groups).flatMap(([group, names]) => [group, ...names.map((name) => `${group}: ${name}`)]);

test.each(Object.entries(surface))('%s keep every frozen name', async (part, list) => {
  const present = new Set(flatten(await list()));
  expect(flatten(frozen[part]).filter((name) => !present.has(name))).toEqual([]);
});

test('both programs keep their names', () => {
  expect(Object.keys(manifest.bin)).toEqual(expect.arrayContaining(['codekem', 'age-plugin-codekem']));
});

test('the types and error codes fit their frozen declarations', async () => {
  const tsc = pathOf('../../node_modules/typescript/bin/tsc');
  expect(await run(process.execPath, [tsc, '--project', pathOf('../fixtures/surface')])).toBe('');
});
