// Moves an execution to any cycle, by replaying from the last snapshot before it.
import type { Variable } from '../runtime/simulation.ts';
import type { Execution, Snapshot } from './execution.ts';
import type { Operation } from './types.ts';

export const HISTORY_BYTES = 96 * 2 ** 20;
const MOST_SNAPSHOTS = 256;
/** A long replay leaves a snapshot this far before its end, so that the next steps back are short. */
const NEAR = 2048;

export class History {
  readonly #execution: Execution<Operation>;
  readonly #capacity: number;
  /** Number i is of cycle i * interval. When they fill the cap, every other one goes. */
  #snapshots: Snapshot[];
  #interval = NEAR;
  #near: Snapshot | undefined;

  constructor(execution: Execution<Operation>) {
    this.#execution = execution;
    const first = execution.snapshot();
    this.#snapshots = [first];
    this.#capacity = Math.min(MOST_SNAPSHOTS, Math.floor(HISTORY_BYTES / first.state.length) - 1);
  }

  get bytes(): number {
    return [...this.#snapshots, this.#near].reduce((sum, kept) => sum + (kept?.state.length ?? 0), 0);
  }

  /** The latest snapshot that is not after `cycle`. */
  snapshotBefore(cycle: number): Snapshot {
    const index = Math.min(Math.floor(cycle / this.#interval), this.#snapshots.length - 1);
    const [regular, near] = [this.#snapshots[index] as Snapshot, this.#near];
    return near && near.cycle > regular.cycle && near.cycle <= cycle ? near : regular;
  }

  /** Stops early at the operation's end. */
  moveTo(cycle: number): void {
    const execution = this.#execution;
    const isBackwards = cycle < execution.cycle;
    const best = this.snapshotBefore(cycle);
    if (isBackwards || best.cycle > execution.cycle) execution.restore(best);
    if (isBackwards && cycle - execution.cycle > 2 * NEAR) {
      this.runTo(cycle - NEAR);
      this.#near = execution.snapshot();
    }
    this.runTo(cycle);
  }

  /** Simulates every cycle on the way. It returns true if it stopped because `watched` was not zero. */
  runTo(cycle: number, watched?: Variable): boolean {
    const execution = this.#execution;
    while (execution.cycle < cycle && !execution.device.done) {
      const due = this.#snapshots.length * this.#interval;
      execution.advance(Math.min(cycle, due) - execution.cycle, watched);
      if (execution.cycle === due) this.#keep();
      if (watched?.bytes.some(Boolean)) return true;
    }
    return false;
  }

  #keep(): void {
    this.#snapshots.push(this.#execution.snapshot());
    if (this.#snapshots.length < this.#capacity) return;
    this.#snapshots = this.#snapshots.filter((_, index) => index % 2 === 0);
    this.#interval *= 2;
  }
}
