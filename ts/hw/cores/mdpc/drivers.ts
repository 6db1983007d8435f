// The host's part: it lays out the key and draws the errors. The regions are those of mdpc_pkg.sv.
import { toCipherText, toPublicKey, toSecretKey } from '../../../api/inputs.ts';
import { schemes } from '../../../api/kem.ts';
import { blockBytes, type Code } from '../../../api/mdpc/sizes.ts';
import type { Scheme } from '../../../api/scheme.ts';
import { messageChecks } from '../../../api/textbook.ts';
import type { TextbookKem } from '../../../api/types.ts';
import type { Driver, Load } from '../../design.ts';
import { decryptOrNull, drawCase, drawDecodable } from './examples.ts';
import { type Layout, onesOf, onesOfSecretKey } from './layout.ts';

const EncoderRegion = { publicKey: 0, message: 1, plain: 2, redundant: 3 } as const;
const DecoderRegion = { key0: 0, key1: 1, word0: 2, word1: 3, passes: 4 } as const;

/** Copies of the two blocks of a word, for a region and the next. */
function halves(word: Uint8Array, region: number): Load[] {
  const half = word.length / 2;
  return [0, 1].map((block) => ({
    region: region + block,
    bytes: word.slice(block * half, (block + 1) * half),
  }));
}

export function encryptDriver(kem: TextbookKem, code: Code, layOut: Layout): Driver<'encrypt'> {
  const { textbook } = kem;
  const toMessage = messageChecks.get(textbook) as (value: unknown) => Uint8Array;
  const length = blockBytes(code);
  return {
    code: 0,
    prepare(input) {
      const publicKey = toPublicKey(schemes.get(kem) as Scheme, input.publicKey).slice();
      const message = toMessage(input.message).slice();
      // The encryption of zero is the bare error vector.
      const errors = textbook.encrypt(publicKey, new Uint8Array(length), { random: input.random });
      return {
        loads: [
          { region: EncoderRegion.publicKey, bytes: layOut(onesOf(publicKey), code), isKept: true },
          { region: EncoderRegion.message, bytes: message },
          ...halves(errors, EncoderRegion.plain),
        ],
        collect(port) {
          const output = new Uint8Array(2 * length);
          output.set(port.read(EncoderRegion.plain, length));
          output.set(port.read(EncoderRegion.redundant, length), length);
          return { output };
        },
      };
    },
    software: ({ publicKey, message, random }) => textbook.encrypt(publicKey, message, { random }),
    example(draw) {
      const { publicKey, message } = drawCase(kem, code, draw);
      return { publicKey, message };
    },
  };
}

export function decryptDriver(kem: TextbookKem, code: Code, layOut: Layout): Driver<'decrypt'> {
  const scheme = schemes.get(kem) as Scheme;
  return {
    code: 0,
    prepare(input) {
      const cipherText = toCipherText(scheme, input.cipherText);
      const secretKey = toSecretKey(scheme, input.secretKey);
      const keys = [0, 1].map((block) => ({
        region: DecoderRegion.key0 + block,
        bytes: layOut(onesOfSecretKey(secretKey, code, block), code),
      }));
      return {
        loads: [...keys, ...halves(cipherText, DecoderRegion.word0)],
        collect: (port) => ({
          output: port.failed ? null : port.read(DecoderRegion.word0, blockBytes(code)),
          passes: port.read(DecoderRegion.passes, 1)[0] as number,
        }),
      };
    },
    software: (input) => decryptOrNull(kem, input),
    example: (draw) => drawDecodable(kem, code, draw),
  };
}
