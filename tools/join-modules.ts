// Node spends most of a millisecond on each ES module, and `import 'codekem'` would load forty. This joins
// them, in dist/, into three: the entry point with its parameter sets, their WebAssembly, and all the rest.
// A file that was joined re-exports from its new home, so all entry points still share one copy.
import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';

const ENTRY = 'dist/api/index.js';
const SHARED = 'dist/api/shared.js';
const CODE = '#wasm/index';

const options = { format: 'esm', metafile: true, tsconfigRaw: {}, logLevel: 'error' } satisfies BuildOptions;

function reexport(names: string[], from: string): string {
  return `export { ${names.join(', ')} } from '${from}';\n`;
}

const pathTo = (target: string, file: string) => `./${posix.relative(posix.dirname(file), target)}`;

function exportsOf(file: string): string[] {
  const { outputs } = buildSync({ ...options, entryPoints: [file], write: false }).metafile;
  return Object.values(outputs).flatMap((output) => output.exports);
}

/** The names are unique in the joined file, since each ends in the number of the file that it came from. */
function joinShared(files: string[]): void {
  const parts = files.map((file, i) => ({ file, names: exportsOf(file), suffix: `$${i}` }));
  const lines = parts.map(({ file, names, suffix }) =>
    reexport(
      names.map((name) => `${name} as ${name}${suffix}`),
      `./${file}`,
    ),
  );
  const stdin = { contents: lines.join(''), resolveDir: '.' };
  buildSync({ ...options, stdin, bundle: true, outfile: SHARED });
  for (const { file, names, suffix } of parts) {
    const renamed = names.map((name) => `${name}${suffix} as ${name}`);
    writeFileSync(file, reexport(renamed, pathTo(SHARED, file)));
  }
}

/** Each module is a constant of its own, which a bundler can drop. */
function joinCode(names: string[]): void {
  const [joined, workerd] = [[] as string[], [] as string[]];
  for (const name of names) {
    const file = `dist/wasm/${name}.js`;
    joined.push(readFileSync(file, 'utf8').replace('export default', `export const ${name} =`));
    workerd.push(reexport([`default as ${name}`], `./${name}.wasm`));
    writeFileSync(file, reexport([`${name} as default`], CODE));
  }
  writeFileSync('dist/wasm/index.js', joined.join(''));
  writeFileSync('dist/wasm/index.workerd.js', workerd.join(''));
}

/** The tables of parameter sets export only public names, so the entry point can be their home. */
function joinEntry(tables: string[]): void {
  const names = tables.map(exportsOf);
  const external = [`./${SHARED}`, CODE];
  buildSync({
    ...options,
    entryPoints: [ENTRY],
    bundle: true,
    external,
    outfile: ENTRY,
    allowOverwrite: true,
  });
  for (const [i, file] of tables.entries())
    writeFileSync(file, reexport(names[i] ?? [], pathTo(ENTRY, file)));
}

export function joinModules(): void {
  const { inputs } = buildSync({ ...options, entryPoints: [ENTRY], bundle: true, write: false }).metafile;
  const isCode = (file: string) => file.startsWith('dist/wasm/');
  const files = Object.keys(inputs).filter((file) => file !== ENTRY);
  const tables = files.filter((file) => inputs[file]?.imports.some(({ path }) => isCode(path)));

  joinShared(files.filter((file) => !isCode(file) && !tables.includes(file)));
  joinCode(files.filter(isCode).map((file) => posix.basename(file, '.js')));
  joinEntry(tables);
}
