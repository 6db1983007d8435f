// A simulated core, driven through the ports that all cores have.
import type { NewBytes } from '../api/types.ts';
import type { WasmModule } from '../runtime/module.ts';
import type { Simulation, Variable } from '../runtime/simulation.ts';
import type { Load, Model, Port } from './design.ts';

const INPUTS = [
  'clk',
  'rst',
  'write',
  'read',
  'region',
  'address',
  'write_data',
  'operation',
  'start',
] as const;
const OUTPUTS = ['read_data', 'request', 'done', 'failed', 'phase'] as const;
type Pin = (typeof INPUTS)[number] | (typeof OUTPUTS)[number];

/** The export of its simulator that makes a model. */
export const modelName = ({ core, size }: Model): string => `${core}_${size}`.replaceAll('-', '_');

export class Device implements Port {
  readonly model: Model;
  readonly simulation: Simulation;
  readonly #module: WasmModule<Simulation>;
  readonly #pins: Record<Pin, Uint8Array>;

  /** The device comes out of reset. */
  constructor(module: WasmModule<Simulation>, model: Model, junkSeed = 0) {
    this.model = model;
    this.#module = module;
    const inputs = INPUTS.map((pin) => `${pin}_i`);
    this.simulation = module
      .instantiate()
      .create(modelName(model), model.board ?? model.top, inputs, junkSeed);
    const ports = [...inputs, ...OUTPUTS.map((pin) => `${pin}_o`)];
    const pins = ports.map((name) => [name.slice(0, -2), this.simulation.port(name).bytes]);
    this.#pins = Object.fromEntries(pins) as Record<Pin, Uint8Array>;
    this.reset();
  }

  copy(): Device {
    const device = new Device(this.#module, this.model);
    device.simulation.state.set(this.simulation.state);
    return device;
  }

  get phase(): string {
    return this.model.phases[(this.#pins.phase[0] as number) - 1] ?? 'idle';
  }

  get done(): boolean {
    return this.#pins.done[0] === 1;
  }

  get failed(): boolean {
    return this.#pins.failed[0] === 1;
  }

  get isWaiting(): boolean {
    return this.#pins.request[0] === 1;
  }

  reset(): void {
    this.#pulse('rst');
  }

  start(code: number): void {
    this.#drive('operation', code);
    this.#pulse('start');
  }

  /** Takes one cycle. */
  resume(): void {
    this.#pulse('start');
  }

  advance(limit: number, watched?: Variable): number {
    return this.simulation.advance(limit, watched);
  }

  /** Returns the cycles that it took. */
  load(loads: readonly Load[]): number {
    let cycles = 0;
    for (const { region, bytes } of loads) {
      this.#transfer('write', region, bytes.length, (offset) => {
        this.#pins.write_data.fill(0).set(bytes.subarray(offset, offset + 4));
        this.simulation.tick();
        cycles++;
      });
    }
    return cycles;
  }

  read(region: number, length: number): NewBytes {
    const bytes = new Uint8Array(length);
    this.#transfer('read', region, length, (offset) => {
      this.simulation.tick();
      bytes.set(this.#pins.read_data.subarray(0, length - offset), offset);
    });
    return bytes;
  }

  #transfer(strobe: Pin, region: number, length: number, moveWord: (offset: number) => void): void {
    this.#drive('region', region);
    this.#drive(strobe, 1);
    for (let offset = 0; offset < length; offset += 4) {
      this.#drive('address', offset / 4);
      moveWord(offset);
    }
    this.#drive(strobe, 0);
    this.simulation.settle();
  }

  #pulse(pin: Pin): void {
    this.#drive(pin, 1);
    this.simulation.tick();
    this.#drive(pin, 0);
    this.simulation.settle();
  }

  #drive(pin: Pin, value: number): void {
    const bytes = this.#pins[pin];
    for (let i = 0; i < bytes.length; i++) bytes[i] = value >>> (8 * i);
  }
}
