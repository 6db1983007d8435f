import type { NewBytes } from '../../../api/types.ts';
import { KemError } from '../../../runtime/errors.ts';
import { fillRandom } from '../../../runtime/random.ts';

/** As in the software: a fair source is rejected this often in a row with probability below 2^-120. */
const MAX_DRAWS = 256;

/** Gives the bytes of one FixedWeight attempt after another. */
export function drawsOf(length: number, random?: (length: number) => Uint8Array): () => NewBytes {
  let draws = 0;
  return () => {
    if (++draws > MAX_DRAWS) {
      const cause = `${MAX_DRAWS} draws in a row were unusable`;
      throw new KemError('ERR_RANDOM', `The random source is not random: ${cause}`);
    }
    const bytes = new Uint8Array(length);
    if (random === undefined) fillRandom(bytes);
    else bytes.set(random(length));
    return bytes;
  };
}
