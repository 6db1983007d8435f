import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { prebuilt } from '../../tools/prebuilt.ts';
import { sha256 } from '../support/bytes.ts';

const folder = mkdtempSync(join(tmpdir(), 'codekem-rebuild-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('prebuilt/ holds the modules of the table, and nothing else', () => {
  const expected = prebuilt.flatMap(({ name }) => [`${name}.sources`, `${name}.wasm`]);
  expect(readdirSync('prebuilt').sort()).toEqual(expected.sort());
});

test.each(prebuilt)('$name rebuilds to the same bytes', async (spec) => {
  await spec.build(`${folder}/${spec.name}.wasm`);
  expect(readFileSync(`prebuilt/${spec.name}.sources`, 'utf8').trim()).toBe(spec.digest());
  expect(sha256(readFileSync(`prebuilt/${spec.name}.wasm`))).toBe(
    sha256(readFileSync(`${folder}/${spec.name}.wasm`)),
  );
});
