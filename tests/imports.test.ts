import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };

const MAY_IMPORT = {
  support: [],
  runtime: ['support'],
  api: ['runtime', 'support'],
  keyfile: ['api', 'support'],
  lab: ['api', 'runtime', 'support'],
  age: ['keyfile', 'api', 'runtime', 'support'],
  hw: ['api', 'runtime', 'support'],
  cli: ['age', 'hw', 'lab', 'keyfile', 'api', 'runtime', 'support'],
};

const entryFiles = Object.values(manifest.exports).map((entry) =>
  entry.default?.replace('./dist', 'ts').replace(/js$/, 'ts'),
);

/** The paths that a folder's files import. An entry point's own file may re-export from any layer. */
function importsOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    /(?<!node_modules.*)\.ts$/.test(name),
  );
  return names.flatMap((name) => {
    const file = `${folder}/${name}`;
    const text = readFileSync(file, 'utf8');
    const own = entryFiles.includes(file) ? text.replace(/^export (type )?(\*|{[^}]*}) from .*/gm, '') : text;
    return Array.from(own.matchAll(/(?:from |import\()'(\.[^']+)'/g), ([, path]) =>
      posix.join(posix.dirname(file), path),
    );
  });
}

test.each(readdirSync('ts'))('ts/%s imports the layers below it, and no other', (layer) => {
  const layers = new Set(importsOf(`ts/${layer}`).map((path) => path.split('/')[1]));
  expect([...layers].filter((other) => ![layer, ...MAY_IMPORT[layer]].includes(other))).toEqual([]);
});

test('the benchmarks use the tools, and not the other way round', () => {
  const folders = (folder) => importsOf(folder).map((path) => path.split('/')[0]);
  expect(folders('bench')).toContain('tools');
  expect(folders('tools')).not.toContain('bench');
});
