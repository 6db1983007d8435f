import { KeyGeneration } from '../runtime/keygen.ts';
import { toCallback, toOptions } from '../support/arguments.ts';
import { nextTurn, SLICE_MS, toSignal } from '../support/slices.ts';
import { toSeed } from './inputs.ts';
import type { Scheme } from './scheme.ts';
import type { KeyPair, Progress } from './types.ts';

export async function keygenAsync(scheme: Scheme, given: unknown): Promise<KeyPair> {
  const options = toOptions(given, ['seed', 'signal', 'onProgress'], 'keygenAsync');
  const signal = toSignal(options.signal);
  const onProgress = toCallback<(progress: Progress) => void>(options.onProgress, 'onProgress');
  const seed = toSeed(scheme, options.seed)?.slice();
  const stopIfAborted = (): void => {
    if (signal?.aborted) throw signal.reason;
  };

  let generation: KeyGeneration | undefined;
  try {
    do {
      stopIfAborted();
      await nextTurn();
      stopIfAborted();
      const deadline = performance.now() + SLICE_MS;
      const isFirst = generation === undefined;
      generation ??= new KeyGeneration(scheme.module.instantiate(), scheme.variant, seed);
      while (!isFirst && !generation.done) {
        generation.step();
        if (performance.now() > deadline) break;
      }
      onProgress?.({ attempt: generation.attempt, fraction: generation.fraction });
    } while (!generation.done);
    stopIfAborted();
    return generation.keys();
  } finally {
    seed?.fill(0);
    generation?.end();
  }
}
