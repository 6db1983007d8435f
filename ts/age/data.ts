// Runs a conversion of chunks on what callers have: bytes or a web stream.
import { describe, isBytes, toBytes } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { nextTurn, SLICE_MS } from '../support/slices.ts';
import type { Chunks } from './reader.ts';

type Convert = (source: Chunks) => AsyncGenerator<Uint8Array, void>;

/** A few milliseconds of work. */
const SLICE_BYTES = 1 << 19;

function slicesOf(bytes: Uint8Array): Uint8Array[] {
  const count = Math.ceil(bytes.length / SLICE_BYTES) || 1;
  return Array.from({ length: count }, (_, i) => bytes.subarray(i * SLICE_BYTES, (i + 1) * SLICE_BYTES));
}

/**
 * Passes on all that `read` gives, and keeps a source that is always ready from starving the event loop, however
 * small its pieces. Bytes are counted too, since some hosts stop the clock while code runs.
 */
async function* paced(read: () => Promise<Uint8Array | undefined>): Chunks {
  let [bytes, deadline] = [0, performance.now() + SLICE_MS];
  for (let piece = await read(); piece; piece = await read()) {
    for (const slice of slicesOf(piece)) {
      if (slice.length > 0) yield slice;
      bytes += slice.length;
      if (bytes < SLICE_BYTES && performance.now() < deadline) continue;
      await nextTurn();
      [bytes, deadline] = [0, performance.now() + SLICE_MS];
    }
  }
}

function join(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

async function convertBytes(bytes: Uint8Array, convert: Convert): Promise<Uint8Array> {
  // Copied before the first await, since the caller may wipe its array at once. Each copy goes once read.
  const unread = slicesOf(bytes).map((slice) => slice.slice());
  const parts: Uint8Array[] = [];
  let current: Uint8Array | undefined;
  async function read() {
    current?.fill(0);
    current = unread.shift();
    return current;
  }
  try {
    for await (const part of convert(paced(read))) parts.push(part);
    return join(parts);
  } finally {
    for (const copy of [current, ...unread, ...parts]) copy?.fill(0);
  }
}

async function convertStream(stream: ReadableStream<unknown>, convert: Convert) {
  if (stream.locked) throw new KemError('ERR_ARGUMENT', 'The stream is locked: something else is reading it');
  const reader = stream.getReader();
  let isCancelled = false;
  const output = convert(
    paced(async () => {
      const { done, value } = await reader.read();
      return done ? undefined : toBytes(value, 'Each chunk of the stream');
    }),
  );
  async function next() {
    try {
      return await output.next();
    } catch (error) {
      // If the source itself failed, cancelling it fails again.
      reader.cancel(error).catch(() => {});
      throw error;
    }
  }

  // The first chunk is awaited here, so that a wrong key or file rejects the call and not a later read.
  const first = await next();
  return new ReadableStream<Uint8Array>({
    start(controller) {
      if (!first.done) controller.enqueue(first.value);
    },
    async pull(controller) {
      const result = await next();
      if (isCancelled) return;
      if (result.done) controller.close();
      else controller.enqueue(result.value);
    },
    async cancel(reason) {
      isCancelled = true;
      await Promise.all([reader.cancel(reason), output.return()]);
    },
  });
}

function adviceFor(data: unknown): string {
  if (typeof data === 'string') return '; encode text with TextEncoder, and pass the keys second';
  if ('stream' in Object(data)) return '; pass its stream()';
  return 'pipe' in Object(data) ? '; convert a Node stream with Readable.toWeb' : '';
}

/** Checks `data` without touching it. The result converts it: bytes give bytes, and a stream a stream. */
export function converterOf(data: unknown): (convert: Convert) => Promise<Uint8Array | ReadableStream> {
  if (isBytes(data)) return (convert) => convertBytes(toBytes(data, 'The data'), convert);
  if ('getReader' in Object(data)) return (convert) => convertStream(data as ReadableStream, convert);
  const expected = 'The data must be bytes (a typed array, DataView or ArrayBuffer) or a ReadableStream';
  throw new KemError('ERR_ARGUMENT', `${expected}, got ${describe(data)}${adviceFor(data)}`);
}
