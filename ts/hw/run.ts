// What `core.start` returns.

import { readWord } from '../runtime/simulation.ts';
import { refuseExtra } from '../support/arguments.ts';
import { pastTheEnd, toInteger } from './checks.ts';
import type { Execution } from './execution.ts';
import { History } from './history.ts';
import { Signals } from './signals.ts';
import { trace } from './trace.ts';
import type { Operation, Run } from './types.ts';

/** Halves at each level, since appending word by word takes quadratic time. */
function join(words: bigint[], width: number): bigint {
  if (words.length === 1) return words[0] as bigint;
  const half = words.length >> 1;
  return join(words.slice(0, half), width) | (join(words.slice(half), width) << BigInt(half * width));
}

export function createRun<Name extends Operation>(execution: Execution<Name>): Run<Name> {
  const { device } = execution;
  const history = new History(execution);
  const signals = new Signals(device);

  const run: Run<Name> = {
    get cycle() {
      return execution.cycle;
    },
    get phase() {
      return device.phase;
    },
    get done() {
      return device.done;
    },
    get phases() {
      return execution.phases;
    },

    step(cycles = 1, ...extra: unknown[]) {
      refuseExtra(extra, 'step');
      const distance = toInteger(cycles, 'The number of cycles', -Number.MAX_SAFE_INTEGER);
      history.moveTo(Math.max(0, execution.cycle + distance));
    },
    seek(cycle, ...extra: unknown[]) {
      refuseExtra(extra, 'seek');
      const start = execution.cycle;
      history.moveTo(toInteger(cycle, 'The cycle'));
      if (execution.cycle === cycle) return;
      const last = execution.cycle;
      history.moveTo(start);
      throw pastTheEnd(cycle, last);
    },
    until(signal, limit = Number.MAX_SAFE_INTEGER, ...extra: unknown[]) {
      refuseExtra(extra, 'until');
      return history.runTo(execution.cycle + toInteger(limit, 'The limit'), signals.get(signal));
    },
    finish(...extra: unknown[]) {
      refuseExtra(extra, 'finish');
      history.moveTo(Number.MAX_SAFE_INTEGER);
      const end = execution.snapshot();
      const result = execution.complete();
      execution.restore(end);
      return result;
    },

    read(signal, ...extra: unknown[]) {
      refuseExtra(extra, 'read');
      const variable = signals.get(signal);
      return variable.depth === 1 ? readWord(variable, 0) : join(run.readWords(signal), variable.width);
    },
    readWords(signal, first = 0, count?: number, ...extra: unknown[]) {
      refuseExtra(extra, 'readWords');
      const variable = signals.get(signal);
      const rest = variable.depth - toInteger(first, `The first word of ${signal}`, 0, variable.depth);
      const length = toInteger(count ?? rest, `The number of words of ${signal}`, 0, rest);
      return Array.from({ length }, (_, index) => readWord(variable, first + index));
    },
    async trace(options, ...extra: unknown[]) {
      refuseExtra(extra, 'trace');
      return trace({ execution, history, signals }, options);
    },
  };
  return Object.freeze(run);
}
