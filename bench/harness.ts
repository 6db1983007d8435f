// Times contenders in turns, so that a machine that speeds up or slows down treats all alike.

export interface Contender {
  name: string;
  /** Makes that many calls, and returns the milliseconds that they took together. */
  time(calls: number): number | Promise<number>;
}

export interface Method {
  rounds?: number;
  /** A turn lasts about this long, or one `unit` of calls if that is longer. */
  turnMs?: number;
  /** A turn makes a multiple of this many calls: the length of a cycle of inputs. */
  unit?: number;
  /** The median of the turns resists noise. Only the mean is fair where calls differ by chance. */
  average?: 'median' | 'mean';
}

/** `call` gets a count that starts at 0 in each turn. */
export function inProcess(name: string, call: (index: number) => unknown): Contender {
  return {
    name,
    time(calls) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) call(i);
      return performance.now() - start;
    },
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

const WARM_UP_MS = 150;

/** Warms a contender up, and finds how many calls fill a turn. */
async function calibrate(contender: Contender, turnMs: number, unit: number): Promise<number> {
  let [calls, callMs] = [1, 0];
  for (let spent = 0; spent < WARM_UP_MS; ) {
    const ms = await contender.time(calls);
    spent += ms;
    callMs = ms / calls;
    calls = Math.min(4 * calls, Math.ceil(WARM_UP_MS / 4 / callMs));
  }
  return Math.ceil(turnMs / callMs / unit) * unit;
}

/** Milliseconds per call, by name. */
export async function compare(contenders: Contender[], method: Method = {}): Promise<Map<string, number>> {
  const { rounds = 11, turnMs = 30, unit = 1, average = 'median' } = method;
  const entries = [];
  for (const contender of contenders) {
    entries.push({ contender, calls: await calibrate(contender, turnMs, unit), turns: [] as number[] });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { contender, calls, turns } of entries) turns.push((await contender.time(calls)) / calls);
  }
  const summary = (turns: number[]): number =>
    average === 'mean' ? turns.reduce((sum, ms) => sum + ms) / rounds : median(turns);
  return new Map(entries.map(({ contender, turns }) => [contender.name, summary(turns)]));
}
