// What the drivers of the papers' bare trapdoors share: the checks, the software's answer and the examples.
import { toCipherText, toPublicKey, toSecretKey } from '../../api/inputs.ts';
import { schemes } from '../../api/kem.ts';
import type { Scheme } from '../../api/scheme.ts';
import { messageChecks } from '../../api/textbook.ts';
import type { NewBytes, RandomSource, TextbookKem } from '../../api/types.ts';
import { KemError } from '../../support/errors.ts';
import type { Draw, Driver, Job } from '../design.ts';

export interface Trapdoor {
  readonly kem: TextbookKem;
  readonly messageBits: number;
}

/** A seeded key pair and message. */
export function drawCase({ kem, messageBits }: Trapdoor, draw: Draw) {
  const keys = kem.keygen(draw(kem.lengths.seed));
  const message = draw(kem.textbook.lengths.message);
  message[message.length - 1] = (message.at(-1) as number) >> (8 * message.length - messageBits);
  return { ...keys, message };
}

/** McEliece's error vector is the encryption of zero. */
export function drawErrors(
  { textbook }: TextbookKem,
  publicKey: Uint8Array,
  random?: RandomSource,
): NewBytes {
  return textbook.encrypt(publicKey, new Uint8Array(textbook.lengths.message), { random });
}

export function onesOf(bytes: Uint8Array): number[] {
  const positions = Array.from({ length: 8 * bytes.length }, (_, position) => position);
  return positions.filter((position) => ((bytes[position >> 3] as number) >> (position & 7)) & 1);
}

/** `prepare` gets checked copies of the bytes. */
export function encryptor(
  trapdoor: Trapdoor,
  prepare: (publicKey: NewBytes, message: NewBytes, random?: RandomSource) => Job<'encrypt'>,
): Driver<'encrypt'> {
  const { kem } = trapdoor;
  const toMessage = messageChecks.get(kem.textbook) as (value: unknown) => Uint8Array;
  return {
    code: 0,
    prepare: ({ publicKey, message, random }) =>
      prepare(toPublicKey(schemes.get(kem) as Scheme, publicKey).slice(), toMessage(message).slice(), random),
    software: ({ publicKey, message, random }) => kem.textbook.encrypt(publicKey, message, { random }),
    example(draw) {
      const { publicKey, message } = drawCase(trapdoor, draw);
      return { publicKey, message };
    },
  };
}

/** `prepare` gets checked copies of the bytes. */
export function decryptor(
  trapdoor: Trapdoor,
  prepare: (cipherText: NewBytes, secretKey: NewBytes) => Job<'decrypt'>,
): Driver<'decrypt'> {
  const { textbook } = trapdoor.kem;
  const scheme = schemes.get(trapdoor.kem) as Scheme;
  return {
    code: 0,
    prepare: ({ cipherText, secretKey }) =>
      prepare(toCipherText(scheme, cipherText).slice(), toSecretKey(scheme, secretKey).slice()),
    software({ cipherText, secretKey }) {
      try {
        return textbook.decrypt(cipherText, secretKey);
      } catch (error) {
        if (error instanceof KemError && error.code === 'ERR_DECODING') return null;
        throw error;
      }
    },
    example(draw) {
      const { publicKey, secretKey, message } = drawCase(trapdoor, draw);
      return { cipherText: textbook.encrypt(publicKey, message, { random: draw }), secretKey };
    },
  };
}
