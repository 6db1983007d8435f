// Node spends most of a millisecond on each ES module, and `import 'codekem'` would load forty. This joins
// them, in dist/, into two: the entry point with its parameter sets and their WebAssembly, and all the rest.
// A file that was joined re-exports from its new home, so all entry points still share one copy.
import { writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';

const ENTRY = 'dist/api/index.js';
const SHARED = 'dist/api/shared.js';

const options = { format: 'esm', metafile: true, tsconfigRaw: {}, logLevel: 'error' } satisfies BuildOptions;

function reexport(names: string[], from: string): string {
  return `export { ${names.join(', ')} } from '${from}';\n`;
}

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
    writeFileSync(file, reexport(renamed, `./${posix.relative(posix.dirname(file), SHARED)}`));
  }
}

/** The tables of parameter sets export only public names, so the entry point can be their home. */
function joinEntry(tables: string[]): void {
  const join = { ...options, entryPoints: [ENTRY], bundle: true, allowOverwrite: true };
  // workerd must import its modules. package.json chooses between the two, also under the name `#entry`.
  buildSync({ ...join, external: [`./${SHARED}`, '#wasm/*'], outfile: ENTRY.replace(/js$/, 'workerd.js') });
  buildSync({ ...join, external: [`./${SHARED}`], outfile: ENTRY });
  for (const file of tables) writeFileSync(file, reexport(exportsOf(file), '#entry'));
}

export function joinModules(): void {
  const { inputs } = buildSync({ ...options, entryPoints: [ENTRY], bundle: true, write: false }).metafile;
  const isCode = (file: string) => file.startsWith('dist/wasm/');
  const files = Object.keys(inputs).filter((file) => file !== ENTRY);
  const tables = files.filter((file) => inputs[file]?.imports.some(({ path }) => isCode(path)));

  joinShared(files.filter((file) => !isCode(file) && !tables.includes(file)));
  joinEntry(tables);
}
