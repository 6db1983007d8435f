// Bit strings in bytes: bit i is bit i mod 8 of byte i / 8, and the spare bits of the last byte are zero.
import { KemError, type KemErrorCode } from '../support/errors.ts';

/** In strings of `bits` bits, each in whole bytes: the offset of the first byte with a spare bit set, or -1. */
export function spareBitOffset(bytes: Uint8Array, bits: number): number {
  if (bits % 8 === 0) return -1;
  const stride = Math.ceil(bits / 8);
  for (let last = stride - 1; last < bytes.length; last += stride) {
    if ((bytes[last] as number) >> (bits % 8) !== 0) return last;
  }
  return -1;
}

/** `what` is such as "bike1v51 public key". */
export function refuseSpareBits(bytes: Uint8Array, bits: number, code: KemErrorCode, what: string): void {
  const offset = spareBitOffset(bytes, bits);
  if (offset < 0) return;
  throw new KemError(
    code,
    `Byte ${offset} of the ${what} has a padding bit set, where zero is required: it is damaged`,
  );
}
