// Builds a set for the Cortex-M4, and runs it in Unicorn.
import { kitFolder, tool } from '../../toolchain/index.ts';
import { cachedBuild } from '../../wasm/compile.ts';
import { type Argument, connect, type Device, type Result } from '../device.ts';
import { link, type Program } from '../elf.ts';
import type { Cost } from '../sets.ts';
import { clangFlags, LANGUAGE_FLAGS, sourcesOf } from '../targets.ts';

/** Of a call's instructions, divisions' operands, and addresses of flash reads. No secret may change one. */
export type Trace = Record<'instructions' | 'divisions' | 'flashReads', string>;

interface Observed {
  /** By the model of cycles.h. The random callback's own work is not counted. */
  cycles: number;
  stack: number;
  /** A digest of what the call left on the stack and in the registers. */
  residue: string;
  /** The cycles spent in the basic block at each address. */
  blocks: [address: number, cycles: number][];
}

interface Watched {
  trace: Trace;
  /** A digest of the addresses in SRAM that were read and written. */
  addresses: string;
}

export interface CortexM4 extends Device<Result & Observed & { cost: Cost }> {
  /** A call that is also traced, and takes several times as long. */
  watch(verb: string, ...args: Argument[]): Promise<Result & Observed & Watched>;
}

export interface Build {
  /** `gcc` is the system's arm-none-eabi-gcc. */
  compiler?: 'clang' | 'gcc';
  sources?: string[];
  flags?: string[];
}

const FLASH_BYTES = 256 * 1024;
const TARGET = 'firmware/targets/cortex-m4';

/** Links a program, with memcpy and memset and without what nothing calls. */
export function build(sources: string[], { compiler = 'clang', flags = [] }: Build = {}): Promise<Program> {
  const sizes = ['-Os', '-ffunction-sections', '-fdata-sections', '-Wl,--gc-sections'];
  const args = [...sizes, '-nostdlib', `-T${TARGET}/link.ld`, ...flags, ...sources, `${TARGET}/memory.c`];
  if (compiler === 'clang') return link(tool('clang'), [...clangFlags('cortex-m4'), '-fuse-ld=lld', ...args]);
  return link('arm-none-eabi-gcc', ['-mthumb', '-mcpu=cortex-m4', ...LANGUAGE_FLAGS, ...args, '-lgcc']);
}

let emulator: Promise<string> | undefined;

function buildEmulator(): Promise<string> {
  const kit = kitFolder('emulation');
  const unicorn = [`-isystem${kit}/include`, `-L${kit}/lib`, `-Wl,-rpath,${kit}/lib`, '-lunicorn'];
  return cachedBuild(['-std=c11', '-O2', 'tools/firmware/cortex-m4/unicorn-host.c', ...unicorn]);
}

function printProfile(title: string, { symbols }: Program, { blocks, cycles }: Observed): void {
  const shares = [...symbols].map(([name, { address, size }]): [string, number] => {
    const own = blocks.filter(([at]) => at + 1 >= address && at + 1 < address + size);
    return [name, own.reduce((sum, [, spent]) => sum + spent, 0)];
  });
  const top = shares.filter(([, spent]) => spent > cycles / 200).sort((a, b) => b[1] - a[1]);
  const lines = top.map(([name, spent]) => `${String(spent).padStart(12)} ${name}`);
  console.error([`${title}: ${cycles} cycles`, ...lines].join('\n'));
}

/** A chip whose flash holds these functions of a set, and what they need. */
export async function onCortexM4(set: string, verbs: string[], options: Build = {}): Promise<CortexM4> {
  const names = verbs.map((verb) => `codekem_${set}_${verb}`);
  const roots = [`-Wl,--entry=${names[0]}`, ...names.map((name) => `-Wl,--undefined=${name}`)];
  const flags = [...roots, ...(options.flags ?? [])];
  const program = await build(options.sources ?? sourcesOf(set), { ...options, flags });
  if (program.staticRam > 0) throw new Error(`${set} has writable variables`);
  emulator ??= buildEmulator();
  const connection = connect<Observed & Watched>(await emulator, Buffer.concat([program.flash], FLASH_BYTES));

  async function run(verb: string, args: Argument[], watch: boolean): Promise<Result & Observed & Watched> {
    const symbol = program.symbols.get(`codekem_${set}_${verb}`);
    if (symbol === undefined) throw new Error(`This build of ${set} has no ${verb}`);
    return connection(String(symbol.address), args, watch);
  }
  return {
    watch: (verb, ...args) => run(verb, args, true),
    async call(verb, ...args) {
      const result = await run(verb, args, false);
      if (process.env.FIRMWARE_PROFILE) printProfile(`${set} ${verb}`, program, result);
      const workspace = args.find((arg) => typeof arg === 'object' && 'workspace' in arg)?.workspace ?? 0;
      const cost = { cycles: result.cycles, ram: workspace + result.stack, flash: program.flash.length };
      return { ...result, cost };
    },
  };
}
