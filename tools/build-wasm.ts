// Rebuilds prebuilt/, or the modules that are named, and then dist/. With --outdated, only modules whose
// sources have changed, so that a fresh clone needs no toolchain.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Prebuilt, prebuilt } from './prebuilt.ts';
import { inParallel } from './wasm/parallel.ts';

const { values, positionals } = parseArgs({
  options: { outdated: { type: 'boolean' } },
  allowPositionals: true,
});

function isCurrent({ name, digest }: Prebuilt): boolean {
  const stem = `prebuilt/${name}`;
  if (!existsSync(`${stem}.wasm`) || !existsSync(`${stem}.sources`)) return false;
  return readFileSync(`${stem}.sources`, 'utf8').trim() === digest();
}

function named(name: string): Prebuilt {
  const found = prebuilt.find((module) => module.name === name);
  if (found === undefined) throw new Error(`There is no module ${name}`);
  return found;
}

const chosen = positionals.length > 0 ? positionals.map(named) : prebuilt;
const wanted = chosen.filter((module) => !(values.outdated && isCurrent(module)));
await inParallel(wanted, async ({ name, digest, build }) => {
  const sources = digest();
  await build(`prebuilt/${name}.wasm`);
  writeFileSync(`prebuilt/${name}.sources`, `${sources}\n`);
  console.log(`Built prebuilt/${name}.wasm`);
});
if (wanted.length > 0) await import('./build-dist.ts');
