import code4801 from '#wasm/lab4801';
import code9857 from '#wasm/lab9857';
import code32771 from '#wasm/lab32771';
import { LabInstance } from '../runtime/lab-instance.ts';
import { WasmModule } from '../runtime/module.ts';
import { stopIfAborted } from '../support/queue.ts';
import { nextTurn, SLICE_MS } from '../support/slices.ts';
import type { Settings } from './settings.ts';

const MODULES = {
  4801: /* @__PURE__ */ new WasmModule('lab4801', code4801, LabInstance),
  9857: /* @__PURE__ */ new WasmModule('lab9857', code9857, LabInstance),
  32771: /* @__PURE__ */ new WasmModule('lab32771', code32771, LabInstance),
};

/** Runs one call's trials on a borrowed instance, since it may pause in the middle of a trial. */
export function withRun<Result>(settings: Settings, use: (run: Run) => Promise<Result>): Promise<Result> {
  return MODULES[settings.r].borrow(settings.signal, (lab) => use(new Run(settings, lab)));
}

export class Run {
  readonly lab: LabInstance;
  trials = 0;
  failures = 0;
  firstFailure: number | null = null;
  /** The time for which the run has stood still between slices. */
  #pausedMs = 0;
  readonly #settings: Settings;

  constructor(settings: Settings, lab: LabInstance) {
    this.#settings = settings;
    this.lab = lab;
    lab.resetWork();
  }

  /** Milliseconds on a clock that stops between slices. */
  now(): number {
    return performance.now() - this.#pausedMs;
  }

  drawTrial(): void {
    const { seed, firstTrial, errors, sampler } = this.#settings;
    this.lab.exports.draw(
      BigInt(seed),
      BigInt(firstTrial + this.trials),
      errors,
      Number(sampler === 'toggle'),
    );
  }

  /** A zero syndrome is not enough: the decoder may have arrived at another codeword. */
  judgeTrial(): void {
    if (!this.lab.exports.word_is_zero()) {
      this.failures++;
      this.firstFailure ??= this.#settings.firstTrial + this.trials;
    }
    this.trials++;
  }

  /** Runs `steps` to their end, and lets the event loop turn between slices. */
  async inSlices(steps: Iterator<unknown>): Promise<void> {
    const { signal, onProgress, trials: total } = this.#settings;
    let pausedAt = performance.now();
    const slice = (): boolean => {
      const start = performance.now();
      this.#pausedMs += start - pausedAt;
      while (!steps.next().done) {
        pausedAt = performance.now();
        if (pausedAt > start + SLICE_MS) return false;
      }
      return true;
    };

    for (let isDone = false; !isDone; ) {
      await nextTurn(signal);
      isDone = this.lab.guard(slice);
      onProgress?.({ fraction: this.trials / total, trials: this.trials, failures: this.failures });
      stopIfAborted(signal);
    }
  }
}
