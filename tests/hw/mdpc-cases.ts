// Words with chosen errors, made without the library's encryption.
import { KEMS } from '../../ts/hw/cores/mdpc/index.ts';
import { paperModel, sample } from '../mdpc/model.ts';
import { fromPositions, positionsOf } from '../mdpc/ring-model.ts';
import { seeded } from '../support/bytes.ts';

export const CODES = {
  full: { r: 4801, d: 45, t: 84, thresholds: [28, 26, 24, 23] },
  toy: { r: 131, d: 9, t: 3, thresholds: [9, 8, 7, 6] },
};

export const randomErrors = ({ r }, count, label) =>
  sample(seeded(`errors ${label}`)(4 * count), count, 2 * r).sort((a, b) => a - b);

/** A seeded key and message, unless `key` gives the positions of h0 and h1, or `plain` the message. */
export function caseOf(size, label, errors, { key, plain } = {}) {
  const { r, d } = CODES[size];
  const [model, random] = [paperModel(CODES[size]), seeded(label)];
  const { publicKey, secretKey } = key
    ? model.keysOf(key.map(fromPositions), random(32))
    : KEMS[size].keygen(random(32));
  const message = model.pack(plain ?? model.unpack(random(model.bytes)));
  const cipherText = model.McEliece.encrypt(publicKey, message, model.split(errors));
  const positions = [...new Uint16Array(secretKey.slice(0, 4 * d).buffer)];
  return {
    publicKey,
    message,
    input: { cipherText, secretKey },
    key: [positions.slice(0, d), positions.slice(d)],
    ones: model.unpackPair(cipherText).flatMap((half, b) => positionsOf(half).map((j) => b * r + j)),
  };
}
