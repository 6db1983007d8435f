import type { NewBytes } from '../../api/types.ts';
import { fillRandom, MAX_DRAWS, notRandom } from '../../runtime/random.ts';

/** Gives the random bytes of one attempt after another, as many times as the software would. */
export function drawsOf(length: number, random?: (length: number) => Uint8Array): () => NewBytes {
  let draws = 0;
  return () => {
    if (++draws > MAX_DRAWS) throw notRandom();
    const bytes = new Uint8Array(length);
    if (random === undefined) fillRandom(bytes);
    else bytes.set(random(length));
    return bytes;
  };
}
