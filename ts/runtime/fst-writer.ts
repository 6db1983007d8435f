// An instance of the crate in hw/trace. It writes one waveform and is then dropped, with all its memory.
import { KemError } from '../support/errors.ts';

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  begin(firstCycle: number): void;
  record(rows: number): number;
  finish(): number;
}

export interface Wire {
  readonly name: string;
  readonly width: number;
  /** Where its value is to be seen: little-endian, in as few bytes as hold `width` bits. */
  readonly bytes: Uint8Array;
}

const BATCH_BYTES = 65_536;
const MOST_MIB = 512;

export class FstWriter {
  /** So that it is lent only once. */
  readonly trapped = true;
  readonly #exports: Exports;
  #wires: readonly Wire[] = [];
  #batch = new Uint8Array();
  #filled = 0;
  #rows = 0;

  constructor(module: WebAssembly.Module) {
    // Only numbers cross the boundary, so wasm-bindgen's glue is neither shipped nor called.
    const glue = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
    this.#exports = new WebAssembly.Instance(module, glue).exports as unknown as Exports;
  }

  begin(scope: string, wires: readonly Wire[], firstCycle: number): void {
    this.#wires = wires;
    this.#batch = new Uint8Array(wires.reduce((sum, { bytes }) => sum + bytes.length, BATCH_BYTES));
    const lines = [scope, ...wires.map(({ name, width }) => `${name} ${width}`)];
    this.#send(new TextEncoder().encode(lines.join('\n')));
    this.#exports.begin(firstCycle);
  }

  /** Notes the wires' present values as those of the next cycle. */
  sample(): void {
    const batch = this.#batch;
    let filled = this.#filled;
    for (const { bytes } of this.#wires) {
      for (let i = 0; i < bytes.length; i++) batch[filled++] = bytes[i] as number;
    }
    this.#filled = filled;
    this.#rows++;
    if (filled >= BATCH_BYTES) this.#flush();
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#flush();
    return this.#view(this.#exports.finish()).slice();
  }

  #flush(): void {
    this.#send(this.#batch.subarray(0, this.#filled));
    const recorded = this.#exports.record(this.#rows);
    [this.#filled, this.#rows] = [0, 0];
    if (recorded <= MOST_MIB * 2 ** 20) return;
    throw new KemError(
      'ERR_LIMIT',
      `The waveform has over ${MOST_MIB} MiB of changes: trace fewer cycles or signals`,
    );
  }

  #send(bytes: Uint8Array): void {
    this.#view(bytes.length).set(bytes);
  }

  #view(length: number): Uint8Array {
    const address = this.#exports.buffer(length);
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}
