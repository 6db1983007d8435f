// Builds a set for the AVR, and calls its functions in avr8js, which counts cycles exactly.
import { createHash } from 'node:crypto';
import { avrInstruction, type CPU } from 'avr8js';
import { type Argument, type Device, type Memory, output, type Result, STATUSES } from '../device.ts';
import type { Program } from '../elf.ts';
import type { Cost } from '../sets.ts';
import { sourcesOf } from '../targets.ts';
import { attachSpiFlash, type Build, build, powerOn, SRAM_START } from './board.ts';

export interface Observed extends Result {
  /** With the callbacks' own work. */
  cost: Cost;
  stack: number;
  /** A digest of the addresses of all instructions, in the order run. */
  trace: number;
  /** What the read callback was asked for. */
  reads: [offset: number, length: number][];
  /** A digest of the registers after the call, and of all SRAM but the caller's buffers. */
  residue: string;
}

export interface Avr extends Device<Observed> {
  /** A call whose memory is a serial flash, read by the example's driver. */
  callWithSpiFlash(verb: string, ...args: Argument[]): Promise<Observed>;
}

const HARNESS = ['tools/firmware/avr/callbacks.S', 'firmware/examples/avr/spi_flash.c'];
const HARNESS_SYMBOLS = ['emulated_fill', 'emulated_read', 'spi_flash_start', 'spi_flash_read'];
/** Addresses in the data space. callbacks.S reads the last two. */
const [SREG, STATUS, DATA] = [0x5f, 0xf0, 0xf1];
/** The word address that a call returns to, where there is no code. */
const RETURN = 0xffff;
const MAX_CYCLES = 2e8;
const JUNK = 0xa5;

/** One call on a chip that is fresh from reset, and full of junk. */
class Call {
  readonly #cpu: CPU;
  readonly #program: Program;
  readonly #draws: number[] = [];
  readonly #reads: Observed['reads'] = [];
  /** What to do as a callback is entered, by its word address. */
  readonly #callbacks = new Array<(() => void) | undefined>(RETURN).fill(undefined);
  readonly #profile = new Float64Array(RETURN);
  #free = SRAM_START;

  constructor(program: Program) {
    this.#program = program;
    this.#cpu = powerOn(program);
    this.#cpu.data.fill(JUNK, SRAM_START).fill(JUNK, 0, 32).fill(0, 1, 2);
  }

  #wordAddress(name: string): number {
    const symbol = this.#program.symbols.get(name);
    if (symbol === undefined) throw new Error(`This build has no ${name}`);
    return symbol.address / 2;
  }

  #place(bytes: Uint8Array): Uint8Array {
    this.#cpu.data.set(bytes, this.#free);
    this.#free += bytes.length;
    return this.#cpu.data.subarray(this.#free - bytes.length, this.#free);
  }

  /** A struct of a function and its context. `answer` gives the bytes for each call, or none to fail it. */
  #callback(name: string, answer?: (registers: DataView) => Uint8Array | undefined): Uint8Array {
    const { data, dataView, readHooks } = this.#cpu;
    const address = this.#wordAddress(name);
    this.#callbacks[address] = () => {
      const bytes = answer?.(dataView);
      let next = 0;
      readHooks[DATA] = () => bytes?.[next++] ?? JUNK;
      data[STATUS] = Number(bytes === undefined);
    };
    return this.#place(Uint8Array.of(address, address >> 8, 0, 0));
  }

  #random(tape: Uint8Array): Uint8Array {
    let used = 0;
    return this.#callback('emulated_fill', (registers) => {
      const length = registers.getUint16(20, true);
      this.#draws.push(length);
      used += length;
      return used > tape.length ? undefined : tape.subarray(used - length, used);
    });
  }

  #memory({ memory, failsAt }: Memory): Uint8Array {
    return this.#callback('emulated_read', (registers) => {
      const [offset, length] = [registers.getUint32(20, true), registers.getUint16(16, true)];
      const fails = this.#reads.length === failsAt || offset + length > memory.length;
      this.#reads.push([offset, length]);
      return fails ? undefined : memory.subarray(offset, offset + length);
    });
  }

  #spiFlash({ memory }: Memory): Uint8Array {
    attachSpiFlash(this.#cpu, memory);
    this.#execute('spi_flash_start');
    return this.#callback('spi_flash_read');
  }

  #execute(name: string): { cycles: number; stack: number; trace: number } {
    const cpu = this.#cpu;
    const [start, top, callbacks, profile] = [cpu.cycles, cpu.SP, this.#callbacks, this.#profile];
    cpu.dataView.setUint16(top - 1, RETURN);
    cpu.SP = top - 2;
    cpu.pc = this.#wordAddress(name);
    // Under Vitest, each use of an import is a call of a getter.
    const step = avrInstruction;
    let [lowest, trace] = [top, 0];
    while (cpu.pc !== RETURN) {
      const { pc, cycles } = cpu;
      if (cycles > MAX_CYCLES) throw new Error(`${name} does not return`);
      callbacks[pc]?.();
      step(cpu);
      cpu.tick();
      (profile[pc] as number) += cpu.cycles - cycles;
      trace = Math.imul(trace ^ pc, 0x01000193) ^ (trace >>> 15);
      // OUT moves the stack pointer by halves, and what lies between them is no depth.
      if (cpu.SP < lowest && ((cpu.progMem[pc] as number) & 0xf800) !== 0xb800) lowest = cpu.SP;
    }
    return { cycles: cpu.cycles - start, stack: top - lowest, trace };
  }

  #printProfile(name: string, cycles: number): void {
    const shares = [...this.#program.symbols].map(([symbol, { address, size }]): [string, number] => [
      symbol,
      this.#profile.subarray(address / 2, (address + size) / 2).reduce((sum, spent) => sum + spent, 0),
    ]);
    const top = shares.filter(([, spent]) => spent > cycles / 200).sort((a, b) => b[1] - a[1]);
    const lines = top.map(([symbol, spent]) => `${String(spent).padStart(12)} ${symbol}`);
    console.error([`${name}: ${cycles} cycles`, ...lines].join('\n'));
  }

  run(name: string, args: Argument[], bus: 'parallel' | 'spi'): Observed {
    const { data, dataView } = this.#cpu;
    const buffers: Uint8Array[] = [];
    let workspace: Uint8Array = new Uint8Array();
    const values = args.map((arg) => {
      const address = this.#free;
      if (typeof arg === 'number') return arg;
      if (arg instanceof Uint8Array) buffers.push(this.#place(arg));
      else if ('workspace' in arg) workspace = this.#place(output(arg.workspace));
      else if ('random' in arg) this.#random(arg.random);
      else if (bus === 'spi') this.#spiFlash(arg);
      else this.#memory(arg);
      return address;
    });
    for (const [i, value] of values.entries()) dataView.setUint16(24 - 2 * i, value, true);

    const { cycles, stack, trace } = this.#execute(name);
    if (process.env.FIRMWARE_PROFILE) this.#printProfile(name, cycles);
    if (workspace.some(Boolean)) throw new Error(`The call of ${name} did not wipe its workspace`);
    const status = dataView.getInt16(24, true);
    const results = buffers.map((buffer) => buffer.slice());
    for (const buffer of buffers) buffer.fill(0);
    const residue = createHash('sha256')
      .update(data.subarray(0, 32))
      .update(data.subarray(SREG, SREG + 1));

    const { flash, symbols } = this.#program;
    const harness = HARNESS_SYMBOLS.reduce((sum, symbol) => sum + (symbols.get(symbol)?.size ?? 0), 0);
    return {
      status: STATUSES.get(status) ?? String(status),
      buffers: results,
      draws: this.#draws,
      reads: this.#reads,
      cost: { cycles, ram: workspace.length + stack, flash: flash.length - harness },
      residue: residue.update(data.subarray(SRAM_START)).digest('hex'),
      stack,
      trace,
    };
  }
}

/** A chip whose flash holds these functions of a set, and what they need. */
export async function onAvr(set: string, verbs: string[], options: Build = {}): Promise<Avr> {
  const names = [...verbs.map((verb) => `codekem_${set}_${verb}`), ...HARNESS_SYMBOLS];
  const roots = [`-Wl,--entry=${names[0]}`, ...names.map((name) => `-Wl,--undefined=${name}`)];
  const flags = [...roots, ...(options.flags ?? [])];
  const program = await build([...(options.sources ?? sourcesOf(set)), ...HARNESS], { ...options, flags });
  if (program.staticRam > 0) throw new Error(`${set} has variables or constants in SRAM`);
  return {
    call: async (verb, ...args) => new Call(program).run(`codekem_${set}_${verb}`, args, 'parallel'),
    callWithSpiFlash: async (verb, ...args) => new Call(program).run(`codekem_${set}_${verb}`, args, 'spi'),
  };
}
