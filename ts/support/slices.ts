// Long work runs in short slices, so that the event loop keeps turning and a signal can stop it.

import { describe } from './arguments.ts';
import { KemError } from './errors.ts';
import { Queue, stopIfAborted } from './queue.ts';

/** A slice ends with the first step that finishes after this long. */
export const SLICE_MS = 5;

/** workerd forbids waiting on another request's work, and its MessageChannel lets no timer run. */
export const isWorkerd = (): boolean => globalThis.navigator?.userAgent === 'Cloudflare-Workers';

/** Timers are slowed to a crawl in background tabs, so they are the last resort. */
function schedule(task: () => void): void {
  try {
    if (globalThis.setImmediate) return void globalThis.setImmediate(task);
    const { port1, port2 } = new globalThis.MessageChannel();
    port1.onmessage = () => {
      port1.close();
      task();
    };
    port2.postMessage(null);
  } catch {
    // Next.js's edge runtime has both, and they throw.
    setTimeout(task);
  }
}

const waiting = /* @__PURE__ */ new Queue();
let turns = 0;

/** Every caller asks, and the first task to run answers. So one that fake timers swallow holds nobody up for good. */
function askForTurn(): void {
  const turn = turns;
  schedule(() => {
    if (turn !== turns) return;
    turns++;
    waiting.admit();
    if (waiting.size > 0) askForTurn();
  });
}

/** One slice to each turn of the event loop, however many calls are under way. */
export async function nextTurn(signal?: AbortSignal): Promise<void> {
  if (isWorkerd()) {
    await new Promise((resolve) => setTimeout(resolve));
  } else {
    askForTurn();
    await waiting.wait(signal);
  }
  stopIfAborted(signal);
}

export function toSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined || typeof (value as AbortSignal | null)?.aborted === 'boolean') {
    return value as AbortSignal | undefined;
  }
  throw new KemError('ERR_ARGUMENT', `signal must be an AbortSignal, got ${describe(value)}`);
}
