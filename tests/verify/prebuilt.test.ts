import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { prebuilt } from '../../tools/prebuilt.ts';
import { sha256 } from '../support/bytes.ts';
import { ALL } from '../support/depth.ts';

const folder = mkdtempSync(join(tmpdir(), 'codekem-rebuild-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('prebuilt/ holds the modules of the table, and nothing else', () => {
  const expected = prebuilt.flatMap(({ name }) => [`${name}.sources`, `${name}.wasm`]);
  expect(readdirSync('prebuilt').sort()).toEqual(expected.sort());
});

test.each(prebuilt)('$name is of the present sources', ({ name, digest }) => {
  expect(readFileSync(`prebuilt/${name}.sources`, 'utf8').trim()).toBe(digest());
});

for (const { name, build } of prebuilt) {
  // The waveform writer needs wasm-bindgen's tool, which takes minutes to compile.
  const isWanted = name !== 'hw-trace' || ALL;
  test.runIf(isWanted).concurrent(`${name} rebuilds to the same bytes`, async () => {
    await build(`${folder}/${name}.wasm`);
    expect(sha256(readFileSync(`prebuilt/${name}.wasm`))).toBe(
      sha256(readFileSync(`${folder}/${name}.wasm`)),
    );
  });
}
