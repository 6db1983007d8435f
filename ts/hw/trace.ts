// Records a stretch of a run as an FST waveform.

import type { NewBytes } from '../api/types.ts';
import { FstWriter, type Wire } from '../runtime/fst-writer.ts';
import { WasmModule } from '../runtime/module.ts';
import { describe, toCallback, toOptions } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { nextTurn, SLICE_MS, toSignal } from '../support/slices.ts';
import { pastTheEnd, toInteger } from './checks.ts';
import type { Execution } from './execution.ts';
import type { History } from './history.ts';
import type { Signals } from './signals.ts';
import type { Operation } from './types.ts';

interface Source {
  execution: Execution<Operation>;
  history: History;
  signals: Signals;
}

/** A memory becomes a wire for each word. */
function wiresOf(signals: Signals, choice: unknown): Wire[] {
  const names = choice ?? signals.list.filter(({ depth }) => depth === 1).map(({ name }) => name);
  if (!Array.isArray(names)) {
    throw new KemError('ERR_ARGUMENT', `signals must be an array of names, got ${describe(names)}`);
  }
  return [...new Set<string>(names)].flatMap((name) => {
    const { width, depth, wordBytes, bytes } = signals.get(name);
    return Array.from({ length: depth }, (_, index) => ({
      name: depth === 1 ? name : `${name}(${index})`,
      width,
      bytes: bytes.subarray(index * wordBytes).subarray(0, Math.ceil(width / 8)),
    }));
  });
}

let module: WasmModule<FstWriter> | undefined;

export async function trace({ execution, history, signals }: Source, options: unknown): Promise<NewBytes> {
  const given = toOptions(options, ['from', 'to', 'signals', 'signal', 'onProgress'], 'trace');
  const from = toInteger(given.from ?? 0, 'from');
  const to = given.to === undefined ? undefined : toInteger(given.to, 'to', from);
  const wires = wiresOf(signals, given.signals);
  const abort = toSignal(given.signal);
  const onProgress = toCallback<(cycle: number) => void>(given.onProgress, 'onProgress');

  /** Takes one more sample, or comes a stretch closer to the first. False once the last has been taken. */
  const work = (writer: FstWriter): boolean => {
    const isLast = execution.cycle === to || execution.device.done;
    if (execution.device.done && execution.cycle < (to ?? from))
      throw pastTheEnd(to ?? from, execution.cycle);
    if (execution.cycle < from) {
      history.moveTo(Math.min(from, execution.cycle + 64));
      return true;
    }
    writer.sample();
    if (!isLast) history.runTo(execution.cycle + 1);
    return !isLast;
  };

  const { default: code } = await import('#wasm/hw-trace');
  module ??= new WasmModule('hw-trace', code, FstWriter);
  return module.borrow(abort, async (writer) => {
    writer.begin(execution.device.model.top, wires, from);
    // Between slices the run is its owner's again, with the cursor where they left it.
    let place = history.snapshotBefore(from);
    for (let isWorking = true; isWorking; ) {
      await nextTurn(abort);
      const [cursor, deadline] = [execution.snapshot(), performance.now() + SLICE_MS];
      execution.restore(place);
      try {
        for (let count = 1; isWorking && (count % 32 > 0 || performance.now() < deadline); count++)
          isWorking = work(writer);
        place = execution.snapshot();
      } finally {
        execution.restore(cursor);
      }
      onProgress?.(place.cycle);
    }
    return writer.finish();
  });
}
