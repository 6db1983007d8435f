import type { Run } from 'codekem/hw';

/** Cycles kept of each signal. It is twice the widest window. */
const CAPACITY = 8192;

/** The recent values of a run's signals. What it lacks, it replays, which moves the run's cursor. */
export class Tape {
  readonly #run: Run;
  readonly #signals = new Map<string, Map<number, bigint>>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Each signal's values from one cycle to another, both included. It takes one pass forwards. */
  read(signals: readonly string[], from: number, to: number): bigint[][] {
    const columns = signals.map((name) => ({
      name,
      known: this.#known(name, from, to),
      values: [] as bigint[],
    }));
    for (let cycle = from; cycle <= to; cycle++) {
      for (const { name, known, values } of columns) {
        let value = known.get(cycle);
        if (value === undefined) {
          if (this.#run.cycle !== cycle) this.#run.seek(cycle);
          value = this.#run.read(name);
          known.set(cycle, value);
        }
        values.push(value);
      }
    }
    return columns.map(({ values }) => values);
  }

  #known(signal: string, from: number, to: number): Map<number, bigint> {
    const known = this.#signals.get(signal) ?? new Map<number, bigint>();
    this.#signals.set(signal, known);
    if (known.size > CAPACITY)
      for (const cycle of known.keys()) if (cycle < from || cycle > to) known.delete(cycle);
    return known;
  }
}
