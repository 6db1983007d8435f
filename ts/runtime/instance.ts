import { KemError } from '../support/errors.ts';

/** One running copy of a module. Its memory never grows, so views of it stay valid. */
export class Instance<Exports, BufferName extends string> {
  readonly exports: Exports;
  /** What the C declares with KEM_BUFFER. */
  readonly buffers: Readonly<Record<BufferName, Uint8Array<ArrayBuffer>>>;
  readonly memory: Uint8Array;
  /** A trap leaves the stack pointer wrong, so the instance must not be used again. */
  trapped = false;
  protected readonly stack: Uint8Array;

  constructor(module: WebAssembly.Module) {
    const { exports } = new WebAssembly.Instance(module);
    const { buffer } = exports.memory as WebAssembly.Memory;
    this.memory = new Uint8Array(buffer);
    this.stack = this.memory.subarray(0, (exports.__stack_high as WebAssembly.Global).value);

    const buffers = Object.keys(exports).filter((name) => name.startsWith('buffer_'));
    const view = (name: string): [string, Uint8Array] => {
      const [address, size] = new Uint32Array(buffer, (exports[name] as () => number)(), 2);
      return [name.slice('buffer_'.length), new Uint8Array(buffer, address, size)];
    };
    this.buffers = Object.fromEntries(buffers.map(view)) as Record<BufferName, Uint8Array<ArrayBuffer>>;
    this.exports = exports as Exports;
  }

  /** Runs code that calls the exports. It must not call a user's code. */
  guard<Result>(part: (instance: this) => Result): Result {
    try {
      return part(this);
    } catch (cause) {
      if (cause instanceof KemError) throw cause;
      // A trap, or the engine running out of stack or memory. Either may have cut the module short.
      this.trapped = true;
      this.memory.fill(0);
      const message = `The WebAssembly module stopped (${cause}). The next call starts a fresh one`;
      throw new KemError('ERR_INTERNAL', message, { cause });
    }
  }

  /** As `guard`, for a module whose only state is its buffers: they and the stack are zeroed afterwards. */
  runAndWipe<Result>(part: (instance: this) => Result): Result {
    try {
      return this.guard(part);
    } finally {
      for (const bytes of [...Object.values<Uint8Array>(this.buffers), this.stack]) bytes.fill(0);
    }
  }
}
