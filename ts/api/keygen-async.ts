import { KeyGeneration } from '../runtime/keygen.ts';
import { toCallback, toOptions } from '../support/arguments.ts';
import { stopIfAborted } from '../support/queue.ts';
import { nextTurn, SLICE_MS, toSignal } from '../support/slices.ts';
import { type Sized, toSeed } from './inputs.ts';
import type { Scheme } from './scheme.ts';
import type { KeyPair, Progress } from './types.ts';

/** The options of an asynchronous key generation. The seed is a copy, for the caller to wipe. */
export function toKeygenOptions(kem: Sized, given: unknown, call: string) {
  const options = toOptions(given, ['seed', 'signal', 'onProgress'], call);
  return {
    signal: toSignal(options.signal),
    onProgress: toCallback<(progress: Progress) => void>(options.onProgress, 'onProgress'),
    seed: toSeed(kem, options.seed)?.slice(),
  };
}

export async function keygenAsync(scheme: Scheme, given: unknown): Promise<KeyPair> {
  const { seed, signal, onProgress } = toKeygenOptions(scheme, given, 'keygenAsync');
  const generate = async (generation: KeyGeneration) => {
    try {
      for (;;) {
        onProgress?.({ attempt: generation.attempt, fraction: generation.fraction });
        stopIfAborted(signal);
        if (generation.done) return generation.keys();
        await nextTurn(signal);
        const deadline = performance.now() + SLICE_MS;
        do generation.step();
        while (!generation.done && performance.now() <= deadline);
      }
    } finally {
      generation.end();
    }
  };
  return scheme.module
    .borrow(signal, (instance) => generate(new KeyGeneration(instance, scheme.variant, seed)))
    .finally(() => seed?.fill(0));
}
