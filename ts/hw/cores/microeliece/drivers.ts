// The host's part: it draws the errors, and lays a secret key out as the decryptor stores it.
import { dimension, mcElieceSecretKey, type Size } from '../../../api/goppa/sizes.ts';
import { fieldsOf } from '../../../api/layout.ts';
import type { TextbookKem } from '../../../api/types.ts';
import type { Driver, Load } from '../../design.ts';
import { layOutCode } from '../goppa-layout.ts';
import { decryptor, drawErrors, encryptor, onesOf } from '../textbook.ts';

const EncryptRegion = { message: 0, cipherText: 1, errors: 2, publicKey: 3 } as const;
const DecryptRegion = { message: 0, cipherText: 1, goppa: 2, rootZ: 3, seed: 4, table: 5 } as const;

const asWords = (values: ArrayLike<number>): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

function reverseBits(value: number, bits: number): number {
  let reversed = 0;
  for (let bit = 0; bit < bits; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
  return reversed;
}

function keyLoads(size: Size, secretKey: Uint8Array): Load[] {
  const { m, n } = size;
  const fields = fieldsOf(secretKey, mcElieceSecretKey(size));
  const { goppa, rootZ, support } = layOutCode(n, fields.goppa, fields.support);

  // Read as a support, P's network gives where each bit of the ciphertext belongs, with the bits reversed.
  const places = layOutCode(n, fields.goppa, fields.permutation).support;
  const sources = new Uint16Array(2 ** m).fill(n);
  for (const [source, place] of places.entries()) sources[reverseBits(place, m)] = source;
  const table = Array.from(support, (element, position) => (element << 16) | (sources[position] as number));

  return [
    { region: DecryptRegion.goppa, bytes: asWords(goppa), isKept: true },
    { region: DecryptRegion.rootZ, bytes: asWords(rootZ), isKept: true },
    { region: DecryptRegion.seed, bytes: fields.scrambler.slice(), isKept: true },
    { region: DecryptRegion.table, bytes: asWords(table), isKept: true },
  ];
}

export const encryptDriver = (kem: TextbookKem, size: Size): Driver<'encrypt'> =>
  encryptor({ kem, messageBits: dimension(size) }, (publicKey, message, random) => ({
    loads: [
      { region: EncryptRegion.publicKey, bytes: publicKey, isKept: true },
      { region: EncryptRegion.message, bytes: message },
      { region: EncryptRegion.errors, bytes: asWords(onesOf(drawErrors(kem, publicKey, random))) },
    ],
    collect: (port) => ({ output: port.read(EncryptRegion.cipherText, kem.lengths.cipherText) }),
  }));

export const decryptDriver = (kem: TextbookKem, size: Size): Driver<'decrypt'> =>
  decryptor({ kem, messageBits: dimension(size) }, (cipherText, secretKey) => ({
    loads: [...keyLoads(size, secretKey), { region: DecryptRegion.cipherText, bytes: cipherText }],
    collect: (port) => ({
      output: port.failed ? null : port.read(DecryptRegion.message, kem.textbook.lengths.message),
    }),
  }));
