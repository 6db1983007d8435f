// The host's part: it lays out the key and draws the errors. The regions are those of mdpc_pkg.sv.
import { blockBytes, type Code } from '../../../api/mdpc/sizes.ts';
import type { TextbookKem } from '../../../api/types.ts';
import type { Driver, Load } from '../../design.ts';
import { decryptor, drawErrors, encryptor, onesOf } from '../textbook.ts';
import { drawDecodable } from './examples.ts';
import { type Layout, onesOfSecretKey } from './layout.ts';
import { TOY_CODE } from './models.ts';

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
  const length = blockBytes(code);
  return encryptor({ kem, messageBits: code.r }, (publicKey, message, random) => ({
    loads: [
      { region: EncoderRegion.publicKey, bytes: layOut(onesOf(publicKey), code), isKept: true },
      { region: EncoderRegion.message, bytes: message },
      ...halves(drawErrors(kem, publicKey, random), EncoderRegion.plain),
    ],
    collect(port) {
      const output = new Uint8Array(2 * length);
      output.set(port.read(EncoderRegion.plain, length));
      output.set(port.read(EncoderRegion.redundant, length), length);
      return { output };
    },
  }));
}

export function decryptDriver(kem: TextbookKem, code: Code, layOut: Layout): Driver<'decrypt'> {
  const driver = decryptor({ kem, messageBits: code.r }, (cipherText, secretKey) => {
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
  });
  return code === TOY_CODE
    ? { ...driver, example: (draw) => drawDecodable(kem, driver.software, draw) }
    : driver;
}
