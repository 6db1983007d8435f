// The host's side of the joint Classic McEliece design.

import { toCipherText, toPublicKey, toRandomSource, toSeed } from '../../../api/inputs.ts';
import { schemes } from '../../../api/kem.ts';
import type { Scheme } from '../../../api/scheme.ts';
import type { Kem } from '../../../api/types.ts';
import { toBytes } from '../../../support/arguments.ts';
import type { Drivers, Model, Port } from '../../design.ts';
import { drawsOf } from '../draws.ts';
import { blockBytes, fromBlocks, toBlocks } from '../systemizer/blocks.ts';
import { shortKeys } from './short-keys.ts';

/** As in classic_pkg.sv. */
const Operation = { keygen: 0, encapsulate: 1, decapsulate: 2 };
const Region = {
  secretKey: 0,
  publicKey: 1,
  syndrome: 2,
  confirmation: 3,
  secret: 4,
  random: 5,
  attempts: 6,
};

const HASH_BYTES = 32;

const attemptsOf = (port: Port): number =>
  new DataView(port.read(Region.attempts, 4).buffer).getUint32(0, true);

/** `kem` is the pc set of the design's size. */
export function classicDrivers(kem: Kem, parameters: Model['parameters']): Drivers {
  const { M: m, N: n, T: t, S: s } = parameters as Record<'M' | 'N' | 'T' | 'S', number>;
  const scheme = schemes.get(kem) as Scheme;
  const shape = { rows: m * t, columns: n - m * t, s };
  const keys = shortKeys(kem, { m, n, t });
  const syndromeBytes = kem.lengths.cipherText - HASH_BYTES;
  const drawBytes = n === 2 ** m ? 2 * t : 4 * t;

  /** The software draws a seed if it gets none, but a simulation must be repeatable. */
  const toGivenSeed = (seed: unknown) => toSeed(scheme, toBytes(seed, 'The seed')) as Uint8Array;

  return {
    keygen: {
      code: Operation.keygen,
      prepare: ({ seed }) => ({
        loads: [{ region: Region.secretKey, bytes: toGivenSeed(seed).slice() }],
        spoils: [Region.secretKey, Region.publicKey],
        collect: (port) => ({
          output: {
            publicKey: fromBlocks(port.read(Region.publicKey, blockBytes(shape)), shape),
            secretKey: port.read(Region.secretKey, keys.length),
          },
          attempts: attemptsOf(port),
        }),
      }),
      software({ seed }) {
        const { publicKey, secretKey } = kem.keygen(toGivenSeed(seed));
        return { publicKey, secretKey: secretKey.slice(0, keys.length) };
      },
      example: (draw) => ({ seed: draw(kem.lengths.seed) }),
    },

    encapsulate: {
      code: Operation.encapsulate,
      prepare({ publicKey, random }) {
        const draw = drawsOf(drawBytes, toRandomSource({ random }, 'encapsulate'));
        const bytes = toBlocks(toPublicKey(scheme, publicKey), shape);
        return {
          loads: [{ region: Region.publicKey, bytes, isKept: true }],
          serve: () => [{ region: Region.random, bytes: draw() }],
          collect(port) {
            const cipherText = new Uint8Array(kem.lengths.cipherText);
            cipherText.set(port.read(Region.syndrome, syndromeBytes));
            cipherText.set(port.read(Region.confirmation, HASH_BYTES), syndromeBytes);
            const sharedSecret = port.read(Region.secret, HASH_BYTES);
            return { output: { cipherText, sharedSecret }, attempts: attemptsOf(port) };
          },
        };
      },
      software: ({ publicKey, ...options }) => kem.encapsulate(publicKey, options),
      example: (draw) => ({ publicKey: kem.keygen(draw(kem.lengths.seed)).publicKey }),
    },

    decapsulate: {
      code: Operation.decapsulate,
      prepare({ cipherText, secretKey }) {
        const bytes = toCipherText(scheme, cipherText);
        return {
          loads: [
            { region: Region.secretKey, bytes: keys.shorten(secretKey), isKept: true },
            { region: Region.syndrome, bytes: bytes.slice(0, syndromeBytes) },
            { region: Region.confirmation, bytes: bytes.slice(syndromeBytes) },
          ],
          collect: (port) => ({ output: port.read(Region.secret, HASH_BYTES) }),
        };
      },
      software: ({ cipherText, secretKey }) => kem.decapsulate(cipherText, keys.restore(secretKey)),
      example(draw) {
        const { publicKey, secretKey } = kem.keygen(draw(kem.lengths.seed));
        const { cipherText } = kem.encapsulate(publicKey, { random: draw });
        return { cipherText, secretKey: secretKey.slice(0, keys.length) };
      },
    },
  };
}
