// One operation on a device: it counts cycles and phases, and answers the core's requests.

import type { Variable } from '../runtime/simulation.ts';
import { KemError } from '../support/errors.ts';
import type { Job, Load } from './design.ts';
import type { Device } from './device.ts';
import type { Operation, Phase, Result } from './types.ts';

/** Far beyond any operation, so that a faulty design ends in an error and not in a hang. */
const MOST_CYCLES = 2 ** 27;

export interface Snapshot {
  readonly cycle: number;
  readonly state: Uint8Array;
}

export class Execution<Name extends Operation> {
  readonly device: Device;
  readonly #job: Job<Name>;
  readonly #phases: { name: string; cycles: number }[] = [];
  /** By the cycle of the request. */
  readonly #answers = new Map<number, readonly Load[]>();
  #cycle = 0;
  #furthest = 0;
  #loadCycles: number;

  constructor(device: Device, code: number, job: Job<Name>) {
    this.device = device;
    this.#job = job;
    this.#loadCycles = device.load(job.loads);
    device.start(code);
  }

  get cycle(): number {
    return this.#cycle;
  }

  get phases(): Phase[] {
    return this.#phases.map((phase) => ({ ...phase }));
  }

  /** Runs from 1 to `limit` cycles, all of one phase. */
  advance(limit: number, watched?: Variable): void {
    const name = this.device.phase;
    if (name === 'idle' || this.#cycle >= MOST_CYCLES) {
      throw new KemError('ERR_INTERNAL', `${this.device.model.core} is stuck in the phase ${name}`);
    }
    if (this.device.isWaiting) this.#answer();
    else this.#cycle += this.device.advance(Math.min(limit, MOST_CYCLES), watched);
    if (this.#cycle <= this.#furthest) return;

    const [last, cycles] = [this.#phases.at(-1), this.#cycle - this.#furthest];
    if (last?.name === name) last.cycles += cycles;
    else this.#phases.push({ name, cycles });
    this.#furthest = this.#cycle;
  }

  #answer(): void {
    const known = this.#answers.get(this.#cycle);
    const loads = known ?? this.#job.serve?.() ?? [];
    this.#answers.set(this.#cycle, loads);
    const cycles = this.device.load(loads);
    if (known === undefined) this.#loadCycles += cycles;
    this.device.resume();
    this.#cycle++;
  }

  /** Runs to the end and reads the output through the port, which may shift the core's registers. */
  complete(): Result<Name> {
    while (!this.device.done) this.advance(MOST_CYCLES);
    const counts = { cycles: this.#cycle, phases: this.phases, loadCycles: this.#loadCycles };
    return { ...this.#job.collect(this.device), ...counts };
  }

  snapshot(): Snapshot {
    return { cycle: this.#cycle, state: this.device.simulation.state.slice() };
  }

  restore({ cycle, state }: Snapshot): void {
    this.device.simulation.state.set(state);
    this.#cycle = cycle;
  }
}
