/** What an abort of each signal sets off. One listener serves them all, since Node warns of more than ten. */
const aborts = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

function onAbort(this: AbortSignal): void {
  for (const giveUp of aborts.get(this) ?? []) giveUp();
}

export function stopIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

/** Calls that wait in order. An abort takes its own out at once. */
export class Queue {
  readonly #waiting = new Set<() => void>();

  get size(): number {
    return this.#waiting.size;
  }

  wait(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      stopIfAborted(signal);
      const leaving = (signal && aborts.get(signal)) ?? new Set();
      const leave = (): void => {
        this.#waiting.delete(goOn);
        leaving.delete(giveUp);
        if (leaving.size === 0) signal?.removeEventListener?.('abort', onAbort);
      };
      const goOn = () => resolve(leave());
      const giveUp = () => {
        leave();
        reject(signal?.reason);
      };
      this.#waiting.add(goOn);
      if (signal) aborts.set(signal, leaving.add(giveUp));
      signal?.addEventListener?.('abort', onAbort);
    });
  }

  /** Lets the first call go on. */
  admit(): void {
    const [first] = this.#waiting;
    first?.();
  }
}
