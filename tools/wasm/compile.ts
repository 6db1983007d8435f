// One C source, three builds: SIMD128 WASM ships; scalar WASM and native code exist for checks.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { execute, root } from '../execute.ts';
import { compiler, tool, toolsFolder } from '../toolchain/index.ts';
import type { ModuleSpec } from './modules.ts';

/** `named` is the shipped build with its function names kept, for profilers. */
export type WasmBuild = 'simd' | 'named' | 'scalar';

/** A module's C files, relative to the root. */
export function cFiles(spec: ModuleSpec): string[] {
  return spec.sources.flatMap((source) => {
    const path = `wasm-src/${source}`;
    if (path.endsWith('.c')) return [path];
    const names = readdirSync(`${root}/${path}`).filter((name) => name.endsWith('.c'));
    return names.sort().map((name) => `${path}/${name}`);
  });
}

/** The flags of every build. */
export function languageFlags(spec: ModuleSpec): string[] {
  const defines = Object.entries(spec.defines).map(([name, value]) => `-D${name}=${value}`);
  const warnings = ['-Wall', '-Wextra', '-Wshadow', '-Wvla', '-Werror', '-Wno-pass-failed'];
  return ['-std=c11', '-ffreestanding', '-Iwasm-src', ...warnings, ...defines];
}

/** Only features that every engine with SIMD has. */
export function wasmTarget(build: WasmBuild): string[] {
  const features = ['-mbulk-memory', '-msign-ext', ...(build === 'scalar' ? [] : ['-msimd128'])];
  return ['--target=wasm32', '-mcpu=mvp', ...features];
}

/** How a module is optimised and linked. */
export function outputFlags(spec: Pick<ModuleSpec, 'stackBytes' | 'unroll'>, build: WasmBuild): string[] {
  // Scalar code spills its vectors to the stack.
  const stack = build === 'scalar' ? 8 * spec.stackBytes : spec.stackBytes;
  const link = ['--no-entry', '--stack-first', '-z', `stack-size=${stack}`, '--export=__stack_high'];
  link.push(
    '--no-growable-memory',
    '--compress-relocations',
    build === 'simd' ? '--strip-all' : '--strip-debug',
  );
  if (build !== 'simd') link.push('--keep-section=name');
  // Strength reduction keeps constant offsets out of loads and stores, at an addition for each.
  link.push('-mllvm', '-disable-lsr');
  const optimise = [
    '-O2',
    ...(spec.unroll ? [] : ['-fno-unroll-loops']),
    '-flto',
    '-nostdlib',
    '--no-wasm-opt',
  ];
  return [...optimise, `-Wl,${link.join(',')}`];
}

function wasmArguments(spec: ModuleSpec, build: WasmBuild): string[] {
  return [...wasmTarget(build), ...languageFlags(spec), ...outputFlags(spec, build), ...cFiles(spec)];
}

/** Covers all that decides a build's bytes: the compiler, its arguments, and the files that they reach. */
export function digest(args: string[]): string {
  const hash = createHash('sha256').update(JSON.stringify([compiler, args]));
  const files = new Set(args.filter((arg) => /\.[cS]$/.test(arg)));
  const folders = args.filter((arg) => arg.startsWith('-I')).map((arg) => arg.slice(2));
  for (const file of files) {
    const text = readFileSync(`${root}/${file}`, 'utf8');
    hash.update(JSON.stringify([file, text]));
    for (const [, header = ''] of text.matchAll(/^#include ["<](.+?)[">]/gm)) {
      const paths = [dirname(file), ...folders].map((folder) => posix.join(folder, header));
      const found = paths.find((path) => existsSync(`${root}/${path}`));
      if (found !== undefined) files.add(found);
    }
  }
  return hash.digest('hex');
}

export function sourceDigest(spec: ModuleSpec): string {
  return digest(wasmArguments(spec, 'simd'));
}

export async function clang(args: string[], output: string): Promise<void> {
  const unfinished = `${output}.${process.pid}.tmp`;
  mkdirSync(dirname(output), { recursive: true });
  await execute(tool('clang'), [...args, '-o', unfinished]);
  renameSync(unfinished, output);
}

export function compileWasm(spec: ModuleSpec, build: WasmBuild, output: string): Promise<void> {
  return clang(wasmArguments(spec, build), output);
}

/** The path of a build that does not ship, compiled unless it is there already. */
export async function cachedBuild(args: string[]): Promise<string> {
  const output = `${toolsFolder}/builds/${digest(args)}`;
  if (!existsSync(output)) await clang(args, output);
  return output;
}

export async function wasmBytes(spec: ModuleSpec, build: WasmBuild): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(readFileSync(await cachedBuild(wasmArguments(spec, build))));
}
