import { KemError } from '../support/errors.ts';

/** A key file's text, or its bytes. */
export type KeyFile = string | Uint8Array;

/** Twice the largest key file, which is 3.8 MB as PEM in UTF-16. */
export const MAX_KEY_FILE_BYTES = 8_388_608;

export function checkKeySize(file: KeyFile): void {
  if (file.length <= MAX_KEY_FILE_BYTES) return;
  throw new KemError(
    'ERR_LIMIT',
    `This is too large for a key file: the limit is ${MAX_KEY_FILE_BYTES >> 20} MiB`,
  );
}

/** The encoding of a text file that begins with `start`. Without a byte-order mark, zero bytes tell UTF-16. */
export function encodingOf(start: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const [first, second] = start;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  const sample = start.subarray(0, 64);
  const zeros = (parity: number) => sample.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  if (zeros(1) > sample.length / 4) return 'utf-16le';
  return zeros(0) > sample.length / 4 ? 'utf-16be' : 'utf-8';
}

/**
 * Reads a text file as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark, with
 * any line ends. The result has no mark and ends its lines with LF. Bytes that are not text become U+FFFD.
 */
export function decodeText(file: KeyFile): string {
  if (typeof file === 'string') return file.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  // A browser's decoder refuses shared and resizable buffers.
  const copy = new Uint8Array(file);
  const text = new TextDecoder(encodingOf(copy)).decode(copy);
  copy.fill(0);
  return decodeText(text);
}
