// Two ways to get chunks into a descriptor. Both write all that came before an error of the source.
import { writev } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Chunks } from '../age/reader.ts';
import { codeOf } from './failure.ts';

const BATCH_BYTES = 2 << 20;
const writePieces = promisify(writev);

/** Asks for a chunk only once the last is written, so that nothing waits for a source that stalls. */
export async function writeInStep(chunks: Chunks, write: (chunk: Uint8Array) => unknown): Promise<void> {
  for await (const chunk of chunks) await write(chunk);
}

function without(count: number, pieces: readonly Uint8Array[]): Uint8Array[] {
  let left = count;
  const rest = pieces.map((piece) => {
    const cut = Math.min(left, piece.length);
    left -= cut;
    return piece.subarray(cut);
  });
  return rest.filter((piece) => piece.length > 0);
}

/** A write that fills the disk is only short. The one after it fails. */
export async function writeAll(descriptor: number, pieces: readonly Uint8Array[]): Promise<void> {
  for (let rest = without(0, pieces); rest.length > 0; ) {
    try {
      rest = without((await writePieces(descriptor, rest)).bytesWritten, rest);
    } catch (error) {
      // A pipe that we were handed is full, and its owner has made it non-blocking.
      if (codeOf(error) !== 'EAGAIN') throw error;
      await sleep(1);
    }
  }
}

/** Writes one batch on another thread while the next is made. The source must not reuse its chunks. */
export async function writeBehind(chunks: Chunks, descriptor: number): Promise<void> {
  const batch: Uint8Array[] = [];
  let size = 0;
  let writing = Promise.resolve();
  async function send() {
    await writing;
    size = 0;
    writing = writeAll(descriptor, batch.splice(0));
    // A failure is thrown where `writing` is next awaited.
    writing.catch(() => {});
  }
  try {
    for await (const chunk of chunks) {
      batch.push(chunk);
      size += chunk.length;
      if (size >= BATCH_BYTES) await send();
    }
  } finally {
    await send();
    await writing;
  }
}
