// An instance of a simulator: one Verilated model behind hw/sim/harness.cpp.
import { KemError } from '../support/errors.ts';

interface Harness {
  memory: WebAssembly.Memory;
  _initialize(): void;
  state(): number;
  state_bytes(): number;
  names(): number;
  find(): number;
  settle(): void;
  tick(): void;
  advance(limit: number, watched: number, bytes: number): number;
}

/** A variable of the model. Each word lies in `wordBytes` little-endian bytes. */
export interface Variable {
  readonly width: number;
  readonly depth: number;
  readonly wordBytes: number;
  /** A view of the model's own memory. */
  readonly bytes: Uint8Array;
}

const NOT_IMPLEMENTED = 52;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function readWord({ bytes, wordBytes }: Variable, index: number): bigint {
  let digits = '0x';
  for (let i = wordBytes - 1; i >= 0; i--) digits += HEX[bytes[index * wordBytes + i] as number];
  return BigInt(digits);
}

/** Verilator's runtime links against WASI, but needs nothing of it beyond an empty environment. */
function systemCalls(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const calls: Record<string, (...args: [number, number]) => number> = {
    environ_sizes_get(count, size) {
      for (const address of [count, size]) new DataView(memory().buffer).setUint32(address, 0);
      return 0;
    },
    environ_get: () => 0,
    clock_time_get: () => 0,
    proc_exit() {
      throw new KemError(
        'ERR_INTERNAL',
        'The simulator stopped: the design does not settle, or memory ran out',
      );
    },
  };
  return new Proxy({}, { get: (_, name: string) => calls[name] ?? (() => NOT_IMPLEMENTED) });
}

export class Simulation {
  readonly trapped = false;
  readonly #harness: Harness;
  #top = '';

  constructor(module: WebAssembly.Module) {
    const calls = systemCalls(() => this.#harness.memory);
    const { exports } = new WebAssembly.Instance(module, { env: calls, wasi_snapshot_preview1: calls });
    this.#harness = exports as unknown as Harness;
    this.#harness._initialize();
  }

  /**
   * Makes the instance's one model, with its inputs low. Its registers and memories are zero, or junk that
   * `junkSeed` decides. Memory does not grow after this, so views of it stay valid.
   */
  create(model: string, top: string, inputs: readonly string[], junkSeed = 0): this {
    (this.#harness as unknown as Record<string, (seed: number) => void>)[model]?.(junkSeed);
    if (this.#harness.state() === 0)
      throw new KemError('ERR_INTERNAL', `The simulator lacks the model ${model}`);
    this.#top = top;
    for (const name of inputs) this.port(name).bytes.fill(0);
    this.settle();
    return this;
  }

  port(name: string): Variable {
    return this.#find('TOP', name);
  }

  /** `path` is such as `u_counter.sum_q`. */
  variable(path: string): Variable {
    const scopes = [this.#top, ...path.split('.')];
    return this.#find(scopes.slice(0, -1).join('.'), scopes.at(-1) as string);
  }

  #find(scope: string, name: string): Variable {
    const { memory, names, find } = this.#harness;
    new Uint8Array(memory.buffer).set(new TextEncoder().encode(`TOP.${scope}\0${name}\0`), names());
    const found = find();
    if (found === 0) throw new KemError('ERR_INTERNAL', `The simulator lacks the variable ${scope}.${name}`);
    const [address = 0, width = 0, wordBytes = 0, depth = 0] = new Uint32Array(memory.buffer, found, 4);
    return { width, depth, wordBytes, bytes: new Uint8Array(memory.buffer, address, depth * wordBytes) };
  }

  /** A view of all registers and memories. Instances of one model lay them out alike. */
  get state(): Uint8Array {
    const { memory, state, state_bytes } = this.#harness;
    return new Uint8Array(memory.buffer, state(), state_bytes());
  }

  /** Lets the logic follow a change of the inputs. */
  settle(): void {
    this.#harness.settle();
  }

  tick(): void {
    this.#harness.tick();
  }

  /** Runs until the phase changes, the core asks for the host or `watched` is not zero. Returns the cycles. */
  advance(limit: number, watched?: Variable): number {
    return this.#harness.advance(limit, watched?.bytes.byteOffset ?? 0, watched?.bytes.length ?? 0);
  }
}
