// npm run bench -- commit [COMMIT] [node | chromium | firefox | first]... [KEM]...: this tree beside a commit, by
// default HEAD. `first` times the import and the first call, in fresh processes of Node.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { serialize } from 'node:v8';
import { root } from '../../tools/execute.ts';
import { duration, figure, printTable } from '../../tools/report.ts';
import { findKem, kems, schemeOf } from '../../tools/wasm/kems.ts';
import { builtCommit } from '../commit.ts';
import { ENGINES } from '../engines.ts';
import { median } from '../harness.ts';
import { raceInEngines } from '../in-engines.ts';

const USUAL_KEMS = ['hqc1v51', 'hqc3v51', 'hqc5v51', 'bike1v51', 'mceliece348864f', 'mceliece6688128f'];
const PROCESSES = 11;

/** The file that exports a KEM, in a built tree. */
function entryOf(tree: string, name: string): string {
  const module = schemeOf(findKem(name)).module.name;
  const folder = /^(bike|mdpc)/.test(module) ? 'mdpc/' : module.startsWith('goppa') ? 'goppa/' : '';
  return `${tree}/dist/api/${folder}index.js`;
}

function script(trees: string[], names: string[]): string {
  const imports = names.flatMap((name) =>
    trees.map((tree, i) => `import { ${name} as ${name}_${i} } from ${JSON.stringify(entryOf(tree, name))};`),
  );
  return `${imports.join('\n')}
    import { kemOperations } from './bench/paired.ts';
    export const race = () => kemOperations([${names.map((name) => `[${name}_0, ${name}_1]`)}]);`;
}

/** The milliseconds of the import, and of the call. */
function firstCall(tree: string, name: string, operation: string, args: Uint8Array[]): number[] {
  const source = `
    import { readFileSync } from 'node:fs';
    import { deserialize } from 'node:v8';
    const [args, start] = [deserialize(readFileSync(0)), performance.now()];
    const { ${name}: kem } = await import(${JSON.stringify(pathToFileURL(entryOf(tree, name)))});
    const imported = performance.now();
    kem.${operation}(...args);
    const called = performance.now();
    console.log(JSON.stringify([imported - start, called - imported]));`;
  const options = { input: serialize(args), encoding: 'utf8' } as const;
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '--eval', source], options));
}

function firstCallRows(trees: string[], name: string): string[][] {
  const kem = findKem(name);
  const seed = new Uint8Array(kem.lengths.seed).fill(1);
  const { publicKey, secretKey } = kem.keygen(seed);
  const { cipherText } = kem.encapsulate(publicKey);
  const calls = { keygen: [seed], encapsulate: [publicKey], decapsulate: [cipherText, secretKey] };
  const runs = Object.entries(calls).map(([operation, args]) => ({
    operation,
    turns: Array.from({ length: PROCESSES }, () =>
      trees.map((tree) => firstCall(tree, name, operation, args)),
    ),
  }));
  function row(title: string, turns: number[][][], part: number): string[] {
    const pairs = turns.map((turn) => turn.map((parts) => parts[part] as number));
    const times = trees.map((_, i) => duration(median(pairs.map((pair) => pair[i] as number))));
    const added = median(pairs.map(([ours = 0, theirs = 0]) => ours - theirs));
    return [`${name} ${title}`, ...times, `${figure(added)} ms`];
  }
  const allTurns = runs.flatMap(({ turns }) => turns);
  return [row('import', allTurns, 0), ...runs.map(({ operation, turns }) => row(operation, turns, 1))];
}

export async function run(filters: string[]): Promise<void> {
  const places = [...ENGINES, 'first'].filter((place) => filters.includes(place));
  const named = filters.filter((filter) => kems.some(({ name }) => name === filter));
  const [commit = 'HEAD', stray] = filters.filter((filter) => ![...places, ...named].includes(filter));
  if (stray !== undefined) throw new Error(`One of ${commit} and ${stray} is neither a KEM nor an engine`);
  const trees = [root, builtCommit(commit)];
  const names = named.length > 0 ? named : USUAL_KEMS;
  for (const place of places.length > 0 ? places : ['node', 'first']) {
    if (place === 'first') {
      const rows = names.flatMap((name) => firstCallRows(trees, name));
      printTable(['First call', 'This tree', commit, 'Added'], rows);
    } else {
      await raceInEngines(script(trees, names), ['This tree', commit], [place]);
    }
  }
}
