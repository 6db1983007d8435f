// Runs each language's linter on all code, tests too, and the type checker on the source.
import { execFileSync } from 'node:child_process';
import { parse } from 'node:path';
import { execute } from './execute.ts';
import { targetOf } from './firmware/sets.ts';
import { clangFlags } from './firmware/targets.ts';
import { models } from './hw/models.ts';
import { allSources, type Design, designArguments, sourcesOf } from './hw/sources.ts';
import { rust } from './hw/trace.ts';
import { verilatorHeaders } from './hw/verilate.ts';
import { wrapped } from './hw/wrapped.ts';
import { emscriptenRoot, includeValgrind, kitFolder, tool } from './toolchain/index.ts';
import { cFiles, languageFlags, wasmTarget } from './wasm/compile.ts';
import { sodiumFlags } from './wasm/libsodium.ts';
import { modules } from './wasm/modules.ts';
import { inParallel } from './wasm/parallel.ts';

type Check = () => Promise<void>;

const command =
  (program: string, ...args: string[]): Check =>
  () =>
    execute(program, args);

function tracked(...patterns: string[]): string[] {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard', '--', ...patterns];
  return execFileSync('git', args, { encoding: 'utf8' }).split('\n').filter(Boolean);
}

/** Firmware is checked for its chip, and a module's file as its first module compiles it. Others are native. */
function tidy(file: string): Check {
  if (file.includes('firmware/') && !file.endsWith('host.c'))
    return command(tool('clang-tidy'), '--quiet', file, '--', ...clangFlags(targetOf(file)));
  if (file.startsWith('wasm-src/libsodium/')) {
    return command(tool('clang-tidy'), '--quiet', file, '--', ...sodiumFlags());
  }
  const spec = modules.find((candidate) => cFiles(candidate).includes(file));
  const headers = [includeValgrind(), `-isystem${kitFolder('emulation')}/include`];
  const native = ['-std=c11', '-Ifirmware/include', '-Iwasm-src', ...headers];
  const flags = spec === undefined ? native : [...wasmTarget('simd'), ...languageFlags(spec)];
  return command(tool('clang-tidy'), '--quiet', file, '--', ...flags);
}

/** Every model, the toy ones also wrapped, and with its default parameters whatever module none uses. */
function designs(): Design[] {
  const shipped = models.map(({ top, board = top, parameters }) => ({ top: board, parameters }));
  shipped.push(...models.filter(({ size }) => size === 'toy').map(wrapped));
  const used = new Set(shipped.flatMap(({ top }) => sourcesOf(top)));
  const others = allSources().filter((file) => !used.has(file));
  return [...shipped, ...others.map((file) => ({ top: parse(file).name, parameters: {} }))];
}

const verilator = (top: string, args: string[]): Check =>
  command(tool('verilator', 'simulation'), '--lint-only', '-Wall', '--top-module', top, ...args);

/** The proofs find their modules by name. The widths stand in for those of a core's netlist. */
const proofFlags = [
  ...['-y', 'tests/verify/hw/bus', '-y', 'hw/rtl/axil'],
  ...['-DSTATE_BITS=2', '-DGIVEN_BITS=2', '-DEFFECT_BITS=2'],
];

/** The other C++ files are fragments, which compile only with Verilator's output. */
function tidyHarness(): Check {
  const sysroot = emscriptenRoot();
  const headers = [verilatorHeaders(), `${verilatorHeaders()}/vltstd`, `${sysroot}/include/compat`];
  const flags = ['-std=c++17', '--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`];
  return command(
    tool('clang-tidy'),
    '--quiet',
    'hw/sim/harness.cpp',
    '--',
    ...flags,
    ...headers.map((folder) => `-isystem${folder}`),
  );
}

const checks: Check[] = [
  command('npx', 'biome', 'ci', '--error-on-warnings', '.'),
  command('npx', 'tsc'),
  command(tool('clang-format'), '--dry-run', '--Werror', ...tracked('*.c', '*.cpp', '*.h', '*.java')),
  ...tracked('*.c').map(tidy),
  tidyHarness(),
  ...designs().map((design) => verilator(design.top, designArguments(design))),
  verilator('wrapper_proof', [...proofFlags, 'axil_pkg.sv', 'wrapper_proof.sv']),
  ...['core_proof', 'planted_core'].map((top) => verilator(top, [...proofFlags, `${top}.sv`])),
  command(tool('ruff'), 'check', '--no-cache', '--line-length=110', ...tracked('*.py')),
  command(tool('shellcheck'), '.ci/run'),
  command(tool('rustfmt', 'rust'), '--check', '--edition=2024', ...tracked('*.rs')),
  () => rust('cargo', 'clippy', '--locked', '--target=wasm32-unknown-unknown', '--', '--deny=warnings'),
];

let failures = 0;
await inParallel(checks, (check) =>
  check().catch((error: Error) => {
    failures++;
    console.error(error.message);
  }),
);
console.log(`lint: ${checks.length - failures} passed, ${failures} failed`);
process.exitCode = failures > 0 ? 1 : 0;
