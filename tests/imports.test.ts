import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const MAY_IMPORT = {
  runtime: [],
  api: ['runtime'],
  age: ['api', 'runtime'],
  hw: ['api', 'runtime'],
  cli: ['age', 'hw', 'api', 'runtime'],
};

/** The other folders of ts/ that a folder's files import. */
function importsOf(layer) {
  const files = readdirSync(`ts/${layer}`, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const targets = files.flatMap((name) =>
    [...readFileSync(`ts/${layer}/${name}`, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(
      ([, path]) => posix.join(layer, posix.dirname(name), path).split('/')[0],
    ),
  );
  return new Set(targets.filter((target) => target !== layer));
}

test.each(readdirSync('ts'))('ts/%s imports the layers below it, and no other', (layer) => {
  expect(importsOf(layer)).toEqual(new Set(MAY_IMPORT[layer]));
});
