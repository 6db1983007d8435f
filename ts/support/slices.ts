// Long work runs in short slices, so that the event loop keeps turning and a signal can stop it.

import { describe } from './arguments.ts';
import { KemError } from './errors.ts';

/** A slice ends with the first step that finishes after this long. */
export const SLICE_MS = 5;

/** Timers are slowed to a crawl in background tabs, so they are the last resort. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') {
      setImmediate(resolve);
    } else if (typeof MessageChannel === 'function') {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    } else {
      setTimeout(resolve);
    }
  });
}

let lastTurn: Promise<void> | undefined;

/** One slice to each turn of the event loop, however many calls are under way. */
export function nextTurn(): Promise<void> {
  // workerd forbids waiting on another request's task, and its MessageChannel lets no timer run.
  if (globalThis.navigator?.userAgent === 'Cloudflare-Workers') {
    return new Promise((resolve) => setTimeout(resolve));
  }
  lastTurn = lastTurn?.then(nextTask) ?? nextTask();
  return lastTurn;
}

export function toSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined || typeof (value as AbortSignal | null)?.aborted === 'boolean') {
    return value as AbortSignal | undefined;
  }
  throw new KemError('ERR_ARGUMENT', `signal must be an AbortSignal, got ${describe(value)}`);
}
