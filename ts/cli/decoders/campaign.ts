// Shares a plan among threads. A round gives every cell the same few trials, so that a machine that
// speeds up or slows down treats all cells alike, and a campaign that is stopped still has a whole table.
import { once, setMaxListeners } from 'node:events';
import { Worker } from 'node:worker_threads';
import { addTotals } from '../../lab/statistics.ts';
import type { DecoderOptions, DecoderTotals } from '../../lab/types.ts';
import type { Plan } from './plan.ts';

/** Some tens of milliseconds of work for each cell. */
const ROUND_TRIALS = { 4801: 250, 9857: 100, 32771: 10 };

type Task = { round: number; cell: number; options: DecoderOptions & { trials: number } };

function* tasksOf({ shared: { r, firstTrial, trials }, cells }: Plan): Generator<Task> {
  for (let round = 0, done = 0; done < trials; round++, done += ROUND_TRIALS[r]) {
    const range = { firstTrial: firstTrial + done, trials: Math.min(ROUND_TRIALS[r], trials - done) };
    for (const [cell, options] of cells.entries()) yield { round, cell, options: { ...options, ...range } };
  }
}

/** Each cell's totals over the first rounds: all of them, or those that were complete when `signal` came. */
export async function runCampaign(
  plan: Plan,
  signal: AbortSignal,
  onTrials: (count: number) => void,
): Promise<DecoderTotals[]> {
  const totals: DecoderTotals[] = [];
  const openRounds = new Map<number, Map<number, DecoderTotals>>();
  let nextRound = 0;
  function record({ round, cell }: Task, result: DecoderTotals): void {
    openRounds.set(round, (openRounds.get(round) ?? new Map()).set(cell, result));
    for (; openRounds.get(nextRound)?.size === plan.cells.length; openRounds.delete(nextRound++)) {
      for (const [i, part] of openRounds.get(nextRound) ?? []) {
        totals[i] = totals[i] ? addTotals(totals[i], part) : part;
      }
    }
  }

  const tasks = tasksOf(plan);
  // A thread that leaves this loop early closes the shared generator, and so stops the others.
  async function thread(): Promise<void> {
    let worker: Worker | undefined;
    try {
      for (const task of tasks) {
        worker ??= new Worker(new URL('worker.js', import.meta.url));
        worker.postMessage(task.options);
        const [result] = await once(worker, 'message', { signal });
        record(task, result);
        onTrials(task.options.trials);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      await worker?.terminate();
    }
  }
  setMaxListeners(plan.jobs, signal);
  await Promise.all(Array.from({ length: plan.jobs }, thread));
  return totals;
}
