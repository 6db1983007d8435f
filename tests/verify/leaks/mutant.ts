import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { root } from '../../../tools/execute.ts';
import { cFiles, compileWasm } from '../../../tools/wasm/compile.ts';

/** Calls `use` with a module's row in which one piece of one C file is replaced. */
export async function withMutant(spec, [file, from, to], use) {
  const source = readFileSync(`${root}/wasm-src/${file}`, 'utf8');
  if (source.split(from).length !== 2) throw new Error(`${file} must contain exactly one ${from}`);
  const folder = mkdtempSync(join(tmpdir(), 'codekem-mutant-'));
  try {
    writeFileSync(`${folder}/mutant.c`, source.replace(from, to));
    const sources = cFiles(spec).map((path) =>
      relative(`${root}/wasm-src`, path === `wasm-src/${file}` ? `${folder}/mutant.c` : `${root}/${path}`),
    );
    return await use({ ...spec, sources }, `${folder}/output`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The shipped build of such a module. */
export function mutantWasm(spec, mutation) {
  return withMutant(spec, mutation, async (mutant, output) => {
    await compileWasm(mutant, 'simd', output);
    return new Uint8Array(readFileSync(output));
  });
}

/** Puts a statement into Classic McEliece's decapsulation, where `accepted` and `word` are secret. */
export const inDecapsulation = (statement) => [
  'goppa/classic/decapsulate.c',
  'if (variant & CONFIRMED) {',
  `${statement} if (variant & CONFIRMED) {`,
];
