// SystemVerilog to WebAssembly: Verilator, then Emscripten, with hw/sim's harness.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { execute } from '../execute.ts';
import { kitFolder, kits, tool, toolsFolder } from '../toolchain/index.ts';
import { inParallel } from '../wasm/parallel.ts';
import { type Design, designArguments, readSource, sourcesOf } from './sources.ts';

export interface Simulated extends Design {
  /** The export that makes the model. */
  name: string;
  /** The paths of the variables that the host can read, besides the ports. */
  visible: readonly string[];
  /** The C++ compiler's optimisation flag. */
  level?: string;
}

const VERILATE = ['--cc', '-O3', '--x-assign', 'fast', '--x-initial', 'unique', '--no-timing'];
const COMPILE = ['-std=c++17', '-fno-exceptions', '-msimd128', '-Wno-parentheses-equality'];
// Above -O1, Emscripten passes wasm-opt a flag that conda-forge's Binaryen lacks. The objects are optimised.
const LINK = ['-O1', '--no-entry', '-sSTANDALONE_WASM', '-sALLOW_MEMORY_GROWTH', '-sMALLOC=emmalloc'];
LINK.push(
  '-sINITIAL_MEMORY=2MB',
  '-sSTACK_SIZE=512KB',
  '-Wl,--stack-first,--strip-all,--compress-relocations',
);

function run(program: string, args: string[]): Promise<void> {
  // Emscripten needs the kit's own Python and Node.
  const env = { ...process.env, PATH: `${kitFolder('simulation')}/bin:${process.env.PATH}` };
  return execute(tool(program, 'simulation'), args, { env });
}

export const verilatorHeaders = (): string => `${kitFolder('simulation')}/share/verilator/include`;

function compile(args: string[], output: string): Promise<void> {
  const headers = verilatorHeaders();
  const paths = [`-I${headers}`, `-I${headers}/vltstd`, '-Ihw/sim', `-ffile-prefix-map=${headers}=verilator`];
  return run('em++', [...COMPILE, ...paths, ...args, '-c', '-o', output]);
}

/** An object file: a digest of all that decides its bytes, and how to make it in a scratch folder. */
interface Part {
  digest: string;
  make(folder: string, output: string): Promise<void>;
}

function digestOf(settings: unknown, files: string[]): string {
  const inputs = [kits.simulation, COMPILE, settings, [...files, 'hw/sim/harness.h'].map(readSource)];
  return createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
}

function sharedPart(file: string, level: string): Part {
  return { digest: digestOf(level, [file]), make: (_, output) => compile([level, file], output) };
}

/** Verilator's settings can name a variable only by its module, so every variable of that name is kept. */
function visibility({ top, visible }: Simulated): string {
  const keep = (path: string) =>
    `public_flat_rd -module "${path.includes('.') ? '*' : top}" -var "${path.split('.').at(-1)}"`;
  return ['`verilator_config', ...new Set(['*_i', '*_o', ...visible].map(keep).sort()), ''].join('\n');
}

const prefixOf = (model: Simulated): string => `V${model.name}`;

const verilatorArguments = (model: Simulated): string[] => [
  ...VERILATE,
  ...['--prefix', prefixOf(model), '--top-module', model.top],
  ...designArguments(model),
];

/** What hw/sim/model.cpp needs defined. */
export const modelDefines = (model: Simulated): string[] => [
  `-DMODEL=${prefixOf(model)}`,
  `-DMODEL_NAME="${model.name}"`,
];

/** Writes a model's C++ to a folder. Returns one file that includes it all, since the headers are slow to parse. */
export async function verilate(model: Simulated, folder: string): Promise<string> {
  writeFileSync(`${folder}/visible.vlt`, visibility(model));
  await run('verilator', ['--Mdir', folder, `${folder}/visible.vlt`, ...verilatorArguments(model)]);
  const files = readdirSync(folder).filter((name) => name.endsWith('.cpp') && !name.endsWith('__Dpi.cpp'));
  const includes = [...files.sort(), 'model.cpp'].map((name) => `#include "${name}"\n`);
  writeFileSync(`${folder}/all.cc`, includes.join(''));
  return `${folder}/all.cc`;
}

function modelPart(model: Simulated): Part {
  const flags = [model.level ?? '-O2', ...modelDefines(model)];
  const settings = [verilatorArguments(model), flags, visibility(model)];
  return {
    digest: digestOf(settings, [...sourcesOf(model.top), 'hw/sim/model.cpp']),
    make: async (folder, output) =>
      compile([...flags, `-ffile-prefix-map=${folder}=model`, await verilate(model, folder)], output),
  };
}

const partsOf = (models: readonly Simulated[]): Part[] => [
  sharedPart('hw/sim/runtime.cpp', '-Oz'),
  sharedPart('hw/sim/harness.cpp', '-O2'),
  ...models.map(modelPart),
];

const cache = `${toolsFolder}/builds`;
const making = new Map<string, Promise<void>>();

async function make(part: Part, path: string): Promise<void> {
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(`${cache}/scratch-`);
  try {
    await part.make(folder, `${folder}/output.wasm`);
    renameSync(`${folder}/output.wasm`, path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The path of a part, which is made unless it is there already or under way. */
async function cached(part: Part, extension: string): Promise<string> {
  const path = `${cache}/${part.digest}${extension}`;
  if (!existsSync(path) && !making.has(path)) making.set(path, make(part, path));
  await making.get(path);
  return path;
}

export function simulatorDigest(models: readonly Simulated[]): string {
  return digestOf([LINK, partsOf(models).map((part) => part.digest)], []);
}

/** The path of one module that holds all these models. */
export function buildSimulator(models: readonly Simulated[]): Promise<string> {
  const link = async (_: string, output: string): Promise<void> => {
    const parts = partsOf(models);
    await inParallel(parts, (part) => cached(part, '.o'));
    await run('em++', [
      ...LINK,
      ...(await Promise.all(parts.map((part) => cached(part, '.o')))),
      '-o',
      output,
    ]);
  };
  return cached({ digest: simulatorDigest(models), make: link }, '.wasm');
}
