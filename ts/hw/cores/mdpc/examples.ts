// Seeded cases, computed by the software.
import { blockBytes, type Code } from '../../../api/mdpc/sizes.ts';
import type { NewBytes, TextbookKem } from '../../../api/types.ts';
import { KemError } from '../../../runtime/errors.ts';
import type { Input } from '../../types.ts';
import { onesOf, onesOfSecretKey } from './layout.ts';
import { THRESHOLDS, TOY_CODE } from './models.ts';

type Draw = (length: number) => NewBytes;

export function decryptOrNull(
  kem: TextbookKem,
  { cipherText, secretKey }: Input<'decrypt'>,
): NewBytes | null {
  try {
    return kem.textbook.decrypt(cipherText, secretKey);
  } catch (error) {
    if (error instanceof KemError && error.code === 'ERR_DECODING') return null;
    throw error;
  }
}

export function drawCase(kem: TextbookKem, code: Code, draw: Draw) {
  const keys = kem.keygen(draw(kem.lengths.seed));
  const message = draw(blockBytes(code));
  message[message.length - 1] = (message.at(-1) as number) >> (8 * message.length - code.r);
  return { ...keys, message };
}

/**
 * Whether the toy decoders must succeed, in any order of scan. They must if, whichever errors are left, each
 * of those reaches the last threshold and no other bit does.
 */
function mustDecode(secretKey: Uint8Array, errorVector: Uint8Array): boolean {
  const { r, d } = TOY_CODE;
  const threshold = Math.min(...THRESHOLDS.toy);
  const length = blockBytes(TOY_CODE);
  const bits = [0, 1].flatMap((block) => {
    const key = onesOfSecretKey(secretKey, TOY_CODE, block);
    const errors = onesOf(errorVector.subarray(block * length, (block + 1) * length));
    return Array.from({ length: r }, (_, j) => ({
      isWrong: errors.includes(j),
      checks: key.map((one) => (one + j) % r),
    }));
  });
  const wrong = bits.filter(({ isWrong }) => isWrong);
  return bits.every((bit) => {
    const isShared = (check: number) => wrong.some((other) => other !== bit && other.checks.includes(check));
    const shared = bit.checks.filter(isShared).length;
    return bit.isWrong ? d - shared >= threshold : shared < threshold;
  });
}

/** A few toy ciphertexts in a thousand do not decode, so the doubtful ones are drawn again. */
export function drawDecodable(kem: TextbookKem, code: Code, draw: Draw): Input<'decrypt'> {
  const { publicKey, secretKey, message } = drawCase(kem, code, draw);
  const drawn = draw(4 * code.t);
  const encrypt = (plain: Uint8Array) =>
    kem.textbook.encrypt(publicKey, plain, { random: () => drawn.slice() });
  const input = { cipherText: encrypt(message), secretKey };
  if (code !== TOY_CODE) return input;
  const isSure = mustDecode(secretKey, encrypt(new Uint8Array(message.length))) && decryptOrNull(kem, input);
  return isSure ? input : drawDecodable(kem, code, draw);
}
