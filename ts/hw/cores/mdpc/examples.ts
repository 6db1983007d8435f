// The toy decoders' examples.
import { blockBytes } from '../../../api/mdpc/sizes.ts';
import type { TextbookKem } from '../../../api/types.ts';
import type { Draw, Driver } from '../../design.ts';
import type { Input } from '../../types.ts';
import { drawCase, drawErrors, onesOf } from '../textbook.ts';
import { onesOfSecretKey } from './layout.ts';
import { THRESHOLDS, TOY_CODE } from './models.ts';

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
export function drawDecodable(
  kem: TextbookKem,
  software: Driver<'decrypt'>['software'],
  draw: Draw,
): Input<'decrypt'> {
  const { publicKey, secretKey, message } = drawCase({ kem, messageBits: TOY_CODE.r }, draw);
  const drawn = draw(4 * TOY_CODE.t);
  const random = () => drawn.slice();
  const input = { cipherText: kem.textbook.encrypt(publicKey, message, { random }), secretKey };
  const isSure = mustDecode(secretKey, drawErrors(kem, publicKey, random)) && software(input) !== null;
  return isSure ? input : drawDecodable(kem, software, draw);
}
