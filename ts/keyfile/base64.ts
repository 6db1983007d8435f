// Base64 by arithmetic. The usual tables, and `atob`, read addresses and take branches that depend on the key.

/** All ones if low <= value <= high, else zero. */
function within(value: number, low: number, high: number): number {
  return ((low - 1 - value) & (value - high - 1)) >> 31;
}

/** The character code for six bits. */
function symbolOf(bits: number): number {
  return (
    (within(bits, 0, 25) & (bits + 0x41)) |
    (within(bits, 26, 51) & (bits - 26 + 0x61)) |
    (within(bits, 52, 61) & (bits - 52 + 0x30)) |
    (within(bits, 62, 62) & 0x2b) |
    (within(bits, 63, 63) & 0x2f)
  );
}

/** The six bits for a character code, or -1. */
export function bitsOf(code: number): number {
  const plusOne =
    (within(code, 0x41, 0x5a) & (code - 0x41 + 1)) |
    (within(code, 0x61, 0x7a) & (code - 0x61 + 27)) |
    (within(code, 0x30, 0x39) & (code - 0x30 + 53)) |
    (within(code, 0x2b, 0x2b) & 63) |
    (within(code, 0x2f, 0x2f) & 64);
  return plusOne - 1;
}

const PAD = 0x3d;

/** Fills `text` with padded base64, four characters for every three bytes begun. */
export function writeBase64(text: Uint8Array, bytes: Uint8Array): void {
  for (let i = 0, at = 0; i < bytes.length; i += 3) {
    const group = ((bytes[i] as number) << 16) | ((bytes[i + 1] ?? 0) << 8) | (bytes[i + 2] ?? 0);
    for (let k = 0; k < 4; k++) {
      text[at++] = i + k > bytes.length ? PAD : symbolOf((group >> (18 - 6 * k)) & 63);
    }
  }
}

/** The bytes in one line of PEM or armor. */
export const LINE_BYTES = 48;

/** Padded base64 as ASCII, in lines of 64 characters, each with its LF. */
export function base64Lines(bytes: Uint8Array): Uint8Array {
  const lines = Math.ceil(bytes.length / LINE_BYTES);
  const text = new Uint8Array(4 * Math.ceil(bytes.length / 3) + lines).fill(0x0a);
  for (let line = 0; line < lines; line++) {
    writeBase64(text.subarray(65 * line), bytes.subarray(line * LINE_BYTES, (line + 1) * LINE_BYTES));
  }
  return text;
}

/** Reads base64, padded or not. Gives nothing if any other character is there. */
export function readBase64(text: Uint8Array): Uint8Array | undefined {
  let { length } = text;
  while (text[length - 1] === PAD) length--;
  const bytes = new Uint8Array((6 * length) >> 3);
  let invalid = 0;
  for (let i = 0, at = 0, held = 0, count = 0; i < length; i++) {
    const bits = bitsOf(text[i] as number);
    invalid |= bits;
    held = ((held & 0xff) << 6) | bits;
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes[at++] = held >> count;
    }
  }
  if (invalid >= 0) return bytes;
  bytes.fill(0);
  return undefined;
}
