// Inputs for the QC-MDPC firmware, ordinary and extreme.
import { verbsOf } from '../../../tools/firmware/families/mdpc.ts';
import { sets } from '../../../tools/firmware/sets.ts';
import { withErrors } from '../../mdpc/against-model.ts';
import { sample } from '../../mdpc/model.ts';
import { fromPositions } from '../../mdpc/ring-model.ts';
import { paperSets } from '../../mdpc/sets.ts';
import { seeded } from '../../support/bytes.ts';

export const firmwareSets = paperSets
  .filter((set) => sets.some(({ name }) => name === set.name))
  .map((set) => ({ ...set, verbs: verbsOf(set.name) }));

/** More than any call draws. */
export const tape = (label) => seeded(label)(2000);

const run = (count, start) => Array.from({ length: count }, (_, i) => start + i);

/** Keys with ones at both ends of the ring, and the longest gap between them. */
export function edgeKeys({ model: { r, d, keysOf } }) {
  const h = [fromPositions([...run(d - 1, 0), r - 1]), fromPositions([0, ...run(d - 1, r - d + 1)])];
  return keysOf(h, new Uint8Array(32));
}

/** Error vectors of weight t: all in one block, at the ends of the blocks, and anywhere. */
export function errorPositions({ model: { r, t } }) {
  const anywhere = sample(tape('errors'), t, 2 * r);
  const ends = [...new Set([0, r - 1, r, 2 * r - 1, ...anywhere])].slice(0, t);
  return [run(t, 0), run(t, 2 * r - t), run(t, r - 1), ends, anywhere];
}

export function messageFor({ kind, model }, positions) {
  if (kind === 'Niederreiter') return model.packPair(model.split(positions));
  return model.pack(model.unpack(seeded(positions)(model.bytes)));
}

export function cipherTextWith(set, publicKey, count, label = count) {
  return withErrors(set, publicKey, set.model.split(sample(tape(label), count, 2 * set.model.r)));
}
