import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8');
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const pages = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []));

test.each(matches(read('README.md') + read('docs/recipes.md'), /```js\n(.*?)```/gs))(
  'example %$ of the README and the recipes prints what it says',
  (code) => {
    const output = execFileSync(process.execPath, ['--input-type=module', '--eval', code], {
      encoding: 'utf8',
    });
    expect(output.trimEnd().split('\n')).toEqual(matches(code, /^ *console\.log.* \/\/ (.*)/gm));
  },
);

test('docs/errors.md lists every error code, and no other', () => {
  const codes = (path) => [...new Set(read(path).match(/ERR_\w+/g))].sort();
  expect(codes('docs/errors.md')).toEqual(codes('ts/support/errors.ts'));
});

test('the README lists every page', () => {
  expect(matches(read('README.md'), /^\| \[.*?\]\((.*?)\)/gm).sort()).toEqual(pages.sort());
});

test.each(['README.md', ...pages])('the links of %s lead somewhere', (page) => {
  const targets = matches(read(page), /\]\((?!https:|#)([^)#]+)/g);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});

test.each(readdirSync('hw/area'))('docs/hardware.md gives the area in %s', (file) => {
  const area = JSON.parse(read(`hw/area/${file}`));
  const cells = [area.luts, area.lutRams + area.shiftRegisters, area.flipFlops, area.blockRams];
  const rows = read('docs/hardware.md').split('\n');
  const ours = (cell) => Number(cell.replace(/\(.*|,/g, ''));
  expect(rows.map((row) => row.split('|').slice(3, 7).map(ours))).toContainEqual(cells);
});
