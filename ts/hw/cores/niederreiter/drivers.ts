// The host's part: it draws the padding, and loads the keys as the cores store them.
import { type Size, streamBytes } from '../../../api/goppa/sizes.ts';
import { toCipherText, toPublicKey, toRandomSource, toSecretKey } from '../../../api/inputs.ts';
import { schemes } from '../../../api/kem.ts';
import type { Scheme } from '../../../api/scheme.ts';
import { messageChecks } from '../../../api/textbook.ts';
import type { NewBytes, TextbookKem } from '../../../api/types.ts';
import { KemError } from '../../../runtime/errors.ts';
import { fillRandom } from '../../../runtime/random.ts';
import type { Driver } from '../../design.ts';
import { publicColumns, secretTables } from './keys.ts';

const EncryptRegion = { publicKey: 0, stream: 1, cipherText: 2 } as const;
const DecryptRegion = {
  unscrambler: 0,
  goppa: 1,
  rootZ: 2,
  positions: 3,
  cipherText: 4,
  message: 5,
} as const;

const drawCase = (kem: TextbookKem, draw: (length: number) => NewBytes) => ({
  ...kem.keygen(draw(kem.lengths.seed)),
  message: draw(kem.textbook.lengths.message),
});

export function encryptDriver(kem: TextbookKem, size: Size): Driver<'encrypt'> {
  const scheme = schemes.get(kem) as Scheme;
  const toMessage = messageChecks.get(kem.textbook) as (value: unknown) => Uint8Array;
  const { message: messageBytes, padding } = streamBytes(size);
  return {
    code: 0,
    prepare(input) {
      const random = toRandomSource({ random: input.random }, 'encrypt');
      const columns = publicColumns(size, toPublicKey(scheme, input.publicKey));
      const stream = new Uint8Array(messageBytes + padding);
      stream.set(toMessage(input.message));
      if (random === undefined) fillRandom(stream.subarray(messageBytes));
      else stream.set(random(padding), messageBytes);
      return {
        loads: [
          { region: EncryptRegion.publicKey, bytes: columns, isKept: true },
          { region: EncryptRegion.stream, bytes: stream },
        ],
        collect: (port) => ({ output: port.read(EncryptRegion.cipherText, kem.lengths.cipherText) }),
      };
    },
    software: ({ publicKey, message, random }) => kem.textbook.encrypt(publicKey, message, { random }),
    example(draw) {
      const { publicKey, message } = drawCase(kem, draw);
      return { publicKey, message };
    },
  };
}

export function decryptDriver(kem: TextbookKem, size: Size): Driver<'decrypt'> {
  const { textbook } = kem;
  const scheme = schemes.get(kem) as Scheme;
  return {
    code: 0,
    prepare(input) {
      const cipherText = toCipherText(scheme, input.cipherText).slice();
      const key = secretTables(size, toSecretKey(scheme, input.secretKey));
      const parts = ['unscrambler', 'goppa', 'rootZ', 'positions'] as const;
      return {
        loads: [
          ...parts.map((part) => ({ region: DecryptRegion[part], bytes: key[part], isKept: true })),
          { region: DecryptRegion.cipherText, bytes: cipherText },
        ],
        collect: (port) => ({
          output: port.failed ? null : port.read(DecryptRegion.message, textbook.lengths.message),
        }),
      };
    },
    software({ cipherText, secretKey }) {
      try {
        return textbook.decrypt(cipherText, secretKey);
      } catch (error) {
        if (error instanceof KemError && error.code === 'ERR_DECODING') return null;
        throw error;
      }
    },
    example(draw) {
      const { publicKey, secretKey, message } = drawCase(kem, draw);
      return { cipherText: textbook.encrypt(publicKey, message, { random: draw }), secretKey };
    },
  };
}
