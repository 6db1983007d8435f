import { closeSync, fstatSync, openSync, read } from 'node:fs';
import { promisify } from 'node:util';
import { clean } from '@noble/hashes/utils.js';
import { ByteReader, type Chunks } from '../age/reader.ts';
import { keyText, MAX_KEY_FILE_BYTES } from '../keyfile/kinds.ts';
import { about, blame, quote } from './failure.ts';
import { FRAME_BYTES, isDerKey } from './held-key.ts';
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

/**
 * A regular file is read a piece ahead, on another thread. Anything else is read only on demand: a read left
 * waiting on a pipe would keep a failed run from exiting.
 */
async function* readDescriptor(descriptor: number, isFile: boolean): Chunks {
  let [buffer, spare] = [new Uint8Array(READ_BYTES), new Uint8Array(READ_BYTES)];
  let ahead: Promise<Uint8Array> | undefined;
  try {
    for (;;) {
      const piece = await (ahead ?? readPiece(descriptor, buffer));
      if (piece.length === 0) return;
      if (isFile) {
        [buffer, spare] = [spare, buffer];
        ahead = readPiece(descriptor, buffer);
        // A failure is thrown if that piece is asked for.
        ahead.catch(() => {});
      }
      yield piece;
    }
  } finally {
    await Promise.allSettled([ahead]);
    clean(buffer, spare);
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

async function* readPath(path: string, descriptor: number, isFile: boolean): Chunks {
  try {
    yield* descriptor === STDIN && needsStream(STDIN) ? process.stdin : readDescriptor(descriptor, isFile);
  } catch (error) {
    throw blame(inputName(path), error);
  }
}

/** Opens a file, or standard input for `-`. */
export function openInput(path: string): Promise<Input> {
  return about(inputName(path), () => {
    const descriptor = path === '-' ? STDIN : openSync(path, 'r');
    const stats = fstatSync(descriptor);
    if (stats.isDirectory()) throw new Error('this is a directory, not a file');
    if (descriptor === STDIN && process.stdin.isTTY) {
      process.stderr.write('Reading from the terminal until the end of input (Ctrl-D).\n');
    }
    const isFile = stats.isFile();
    return { size: isFile ? stats.size : undefined, chunks: readPath(path, descriptor, isFile) };
  });
}

/** Lends a file to `use`, and wipes what was read. Errors name the file. */
export async function withReader<Result>(path: string, use: (reader: ByteReader) => Promise<Result>) {
  const reader = new ByteReader((await openInput(path)).chunks);
  try {
    return await about(inputName(path), () => use(reader));
  } finally {
    await reader.close();
  }
}

export async function readKeyText(reader: ByteReader): Promise<string> {
  return keyText(await reader.peek(MAX_KEY_FILE_BYTES + 1));
}

export function readKeyFile<Key>(path: string, parse: (text: string) => Key): Promise<Key> {
  return withReader(path, async (reader) => {
    // As text, it could only be called binary data.
    if (isDerKey(await reader.peek(FRAME_BYTES)))
      throw new Error('this is a DER key; files need a key from codekem keygen');
    return parse(await readKeyText(reader));
  });
}
