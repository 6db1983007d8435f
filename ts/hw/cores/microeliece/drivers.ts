// The host's part: it draws the errors, and lays a secret key out as the decryptor stores it.
import { dimension, type Size } from '../../../api/goppa/sizes.ts';
import { toCipherText, toPublicKey, toSecretKey } from '../../../api/inputs.ts';
import { schemes } from '../../../api/kem.ts';
import type { Scheme } from '../../../api/scheme.ts';
import { messageChecks } from '../../../api/textbook.ts';
import type { NewBytes, TextbookKem } from '../../../api/types.ts';
import { KemError } from '../../../runtime/errors.ts';
import type { Driver, Load } from '../../design.ts';
import { layOutCode } from '../goppa-layout.ts';

const EncryptRegion = { message: 0, cipherText: 1, errors: 2, publicKey: 3 } as const;
const DecryptRegion = { message: 0, cipherText: 1, goppa: 2, rootZ: 3, seed: 4, table: 5 } as const;

const asWords = (values: ArrayLike<number>): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

function onesOf(bytes: Uint8Array): number[] {
  const positions = Array.from({ length: 8 * bytes.length }, (_, position) => position);
  return positions.filter((position) => ((bytes[position >> 3] as number) >> (position & 7)) & 1);
}

function reverseBits(value: number, bits: number): number {
  let reversed = 0;
  for (let bit = 0; bit < bits; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
  return reversed;
}

function keyLoads({ m, n, t, scramblerSeed }: Size, secretKey: Uint8Array): Load[] {
  // Between two fields of 32 bytes that only the KEM uses: the seed, g, and two networks.
  const fields = secretKey.subarray(32, -32);
  const seed = fields.slice(0, scramblerSeed);
  const g = fields.subarray(scramblerSeed, scramblerSeed + 2 * t);
  const networks = fields.subarray(scramblerSeed + 2 * t);
  const { goppa, rootZ, support } = layOutCode(n, g, networks.subarray(0, networks.length / 2));

  // Read as a support, P's network gives where each bit of the ciphertext belongs, with the bits reversed.
  const places = layOutCode(n, g, networks.subarray(networks.length / 2)).support;
  const sources = new Uint16Array(2 ** m).fill(n);
  for (const [source, place] of places.entries()) sources[reverseBits(place, m)] = source;
  const table = Array.from(support, (element, position) => (element << 16) | (sources[position] as number));

  return [
    { region: DecryptRegion.goppa, bytes: asWords(goppa), isKept: true },
    { region: DecryptRegion.rootZ, bytes: asWords(rootZ), isKept: true },
    { region: DecryptRegion.seed, bytes: seed, isKept: true },
    { region: DecryptRegion.table, bytes: asWords(table), isKept: true },
  ];
}

function drawCase(kem: TextbookKem, size: Size, draw: (length: number) => NewBytes) {
  const keys = kem.keygen(draw(kem.lengths.seed));
  const message = draw(kem.textbook.lengths.message);
  const spareBits = 8 * message.length - dimension(size);
  message[message.length - 1] = (message.at(-1) as number) >> spareBits;
  return { ...keys, message };
}

export function encryptDriver(kem: TextbookKem, size: Size): Driver<'encrypt'> {
  const { textbook } = kem;
  const toMessage = messageChecks.get(textbook) as (value: unknown) => Uint8Array;
  return {
    code: 0,
    prepare(input) {
      const publicKey = toPublicKey(schemes.get(kem) as Scheme, input.publicKey).slice();
      const message = toMessage(input.message).slice();
      // The encryption of zero is the bare error vector.
      const errors = textbook.encrypt(publicKey, new Uint8Array(message.length), { random: input.random });
      return {
        loads: [
          { region: EncryptRegion.publicKey, bytes: publicKey, isKept: true },
          { region: EncryptRegion.message, bytes: message },
          { region: EncryptRegion.errors, bytes: asWords(onesOf(errors)) },
        ],
        collect: (port) => ({ output: port.read(EncryptRegion.cipherText, kem.lengths.cipherText) }),
      };
    },
    software: ({ publicKey, message, random }) => textbook.encrypt(publicKey, message, { random }),
    example(draw) {
      const { publicKey, message } = drawCase(kem, size, draw);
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
      const key = keyLoads(size, toSecretKey(scheme, input.secretKey));
      return {
        loads: [...key, { region: DecryptRegion.cipherText, bytes: cipherText }],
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
      const { publicKey, secretKey, message } = drawCase(kem, size, draw);
      return { cipherText: textbook.encrypt(publicKey, message, { random: draw }), secretKey };
    },
  };
}
