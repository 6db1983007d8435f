// The host's part: it draws the padding, and loads the keys as the cores store them.
import { type Size, streamBytes } from '../../../api/goppa/sizes.ts';
import { toRandomSource } from '../../../api/inputs.ts';
import type { TextbookKem } from '../../../api/types.ts';
import type { Driver } from '../../design.ts';
import { drawsOf } from '../draws.ts';
import { decryptor, encryptor } from '../textbook.ts';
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

export function encryptDriver(kem: TextbookKem, size: Size): Driver<'encrypt'> {
  const { message: messageBytes, padding } = streamBytes(size);
  return encryptor({ kem, messageBits: 8 * messageBytes }, (publicKey, message, random) => {
    const draw = drawsOf(padding, toRandomSource({ random }, 'encrypt'));
    return {
      loads: [
        { region: EncryptRegion.publicKey, bytes: publicColumns(size, publicKey), isKept: true },
        { region: EncryptRegion.stream, bytes: Uint8Array.of(...message, ...draw()) },
      ],
      collect: (port) => ({ output: port.read(EncryptRegion.cipherText, kem.lengths.cipherText) }),
    };
  });
}

export function decryptDriver(kem: TextbookKem, size: Size): Driver<'decrypt'> {
  const messageBytes = kem.textbook.lengths.message;
  return decryptor({ kem, messageBits: 8 * messageBytes }, (cipherText, secretKey) => {
    const key = secretTables(size, secretKey);
    const parts = ['unscrambler', 'goppa', 'rootZ', 'positions'] as const;
    return {
      loads: [
        ...parts.map((part) => ({ region: DecryptRegion[part], bytes: key[part], isKept: true })),
        { region: DecryptRegion.cipherText, bytes: cipherText },
      ],
      collect: (port) => ({ output: port.failed ? null : port.read(DecryptRegion.message, messageBytes) }),
    };
  });
}
