import { type BigIntStats, closeSync, fstatSync, openSync, read } from 'node:fs';
import { promisify } from 'node:util';
import { clean } from '@noble/hashes/utils.js';
import { ByteReader, type Chunks } from '../age/reader.ts';
import { checkKeySize, MAX_KEY_FILE_BYTES } from '../keyfile/text.ts';
import { about, blame, codeOf, quote } from './failure.ts';
import { descriptorOf } from './names.ts';
import { needsStream, STDIN } from './standard-streams.ts';

const READ_BYTES = 1 << 20;
const readInto = promisify(read);

export interface Input {
  /** Known for a regular file. */
  size: number | undefined;
  chunks: Chunks;
}

export function inputName(path: string): string {
  return path === '-' ? 'standard input' : quote(path);
}

async function readPiece(descriptor: number, buffer: Uint8Array): Promise<Uint8Array> {
  const { bytesRead } = await readInto(descriptor, buffer, 0, buffer.length, null);
  return buffer.subarray(0, bytesRead);
}

/** A file that only grew, as a log does, gave a true copy of its start. After any other change the copy is of nothing. */
function checkUnchanged(before: BigIntStats, after: BigIntStats, bytesRead: number): void {
  if (after.size === before.size && after.mtimeNs === before.mtimeNs) return;
  if (after.size > before.size && bytesRead >= before.size) return;
  const change = after.size < before.size ? 'cut short' : 'changed';
  throw new Error(`it was ${change} while it was being read; try again when nothing writes to it`);
}

/**
 * A regular file is read a piece ahead, on another thread. Anything else is read only on demand: a read left
 * waiting on a pipe would keep a failed run from exiting.
 */
async function* readDescriptor(descriptor: number, stats: BigIntStats): Chunks {
  // Files in /proc claim to be empty.
  const length = stats.isFile() ? Math.min(READ_BYTES, Number(stats.size) + 16_384) : READ_BYTES;
  let [buffer, spare] = [new Uint8Array(length), new Uint8Array(length)];
  let ahead: Promise<Uint8Array> | undefined;
  let bytesRead = 0;
  try {
    for (;;) {
      const piece = await (ahead ?? readPiece(descriptor, buffer));
      if (piece.length === 0) break;
      bytesRead += piece.length;
      if (stats.isFile()) {
        [buffer, spare] = [spare, buffer];
        ahead = readPiece(descriptor, buffer);
        // A failure is thrown if that piece is asked for.
        ahead.catch(() => {});
      }
      yield piece;
    }
    if (stats.isFile()) checkUnchanged(stats, fstatSync(descriptor, { bigint: true }), bytesRead);
  } finally {
    await Promise.allSettled([ahead]);
    clean(buffer, spare);
  }
}

async function* readPath(path: string, descriptor: number, stats: BigIntStats): Chunks {
  try {
    yield* descriptor === STDIN && needsStream(STDIN) ? process.stdin : readDescriptor(descriptor, stats);
  } catch (error) {
    throw blame(inputName(path), error);
  }
}

function open(path: string): number {
  // A socket cannot be opened by name. A file that is opened so is read from its start, as any program would.
  if (descriptorOf(path, STDIN) === STDIN && (path === '-' || needsStream(STDIN))) return STDIN;
  try {
    return openSync(path, 'r');
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || !path.includes('\ufffd')) throw error;
    throw new Error('this name is not UTF-8; rename the file, or let the shell read it with <');
  }
}

/** Lends a file, or standard input for `-`, to `use`. */
export async function withInput<Result>(
  path: string,
  use: (input: Input) => Promise<Result>,
): Promise<Result> {
  const descriptor = await about(inputName(path), () => open(path));
  try {
    const stats = fstatSync(descriptor, { bigint: true });
    if (stats.isDirectory()) throw blame(inputName(path), 'this is a directory, not a file');
    if (descriptor === STDIN && process.stdin.isTTY) {
      process.stderr.write('Reading from the terminal until the end of input (Ctrl-D).\n');
    }
    return await use({
      size: stats.isFile() ? Number(stats.size) : undefined,
      chunks: readPath(path, descriptor, stats),
    });
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

/** Lends a file to `use`, and wipes what was read. Errors name the file. */
export function withReader<Result>(
  path: string,
  use: (reader: ByteReader) => Promise<Result>,
): Promise<Result> {
  return withInput(path, ({ chunks }) => {
    const reader = new ByteReader(chunks);
    return about(inputName(path), () => use(reader)).finally(() => reader.close());
  });
}

/** `parse` must not keep the bytes. */
export function readKeyFile<Key>(
  path: string,
  parse: (file: Uint8Array) => Key | Promise<Key>,
): Promise<Key> {
  return withReader(path, async (reader) => {
    const file = await reader.peek(MAX_KEY_FILE_BYTES + 1);
    checkKeySize(file);
    return parse(file);
  });
}
