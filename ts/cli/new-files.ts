import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  fsync,
  lstatSync,
  openSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { about, Failure, quote } from './failure.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const FLUSH_BYTES = 16 << 20;
const FLUSH_POLL_MS = 20;
const flush = promisify(fsync);

/** Finds out now, and not after long work, whether its results can be saved. */
export function checkNewFile(path: string): Promise<void> {
  return about(quote(path), () => {
    if (path.endsWith('/') || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error('this is a directory; name a file in it');
    }
    if (lstatSync(path, { throwIfNoEntry: false })) {
      throw new Failure(`${quote(path)} exists, and results are never overwritten; choose another name`);
    }
    accessSync(dirname(path), constants.W_OK);
  });
}

/** Runs `fill`, and flushes what it writes. Flushing as the file grows keeps the disk busy from the start. */
async function flushing(descriptor: number, fill: () => unknown): Promise<void> {
  let flushed = 0;
  let pending: Promise<void> | undefined;
  const timer = setInterval(() => {
    if (pending) return;
    pending = flushIfGrown();
    // A failure stays, to be thrown below: the system reports a lost write only once.
    pending.then(
      () => {
        pending = undefined;
      },
      () => {},
    );
  }, FLUSH_POLL_MS);
  async function flushIfGrown() {
    const { size } = fstatSync(descriptor);
    if (size - flushed < FLUSH_BYTES) return;
    flushed = size;
    await flush(descriptor);
  }
  try {
    await fill();
  } finally {
    clearInterval(timer);
    await pending;
  }
  await flush(descriptor);
}

/** Creates a file that must not exist, lets `fill` write it, and returns once it is on the disk. */
export type Create = (path: string, mode: number, fill: (descriptor: number) => unknown) => Promise<void>;

/** Runs `work`. If it throws or a signal ends the process, every file that it created is removed. */
export async function allOrNothing(work: (create: Create) => Promise<void>): Promise<void> {
  const created: string[] = [];
  async function create(...[path, mode, fill]: Parameters<Create>) {
    const descriptor = openSync(path, 'wx', mode);
    created.push(path);
    try {
      await flushing(descriptor, () => fill(descriptor));
    } finally {
      closeSync(descriptor);
    }
  }
  function undo() {
    for (const path of created) rmSync(path, { force: true });
  }
  function stopListening() {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
  function onSignal(signal: NodeJS.Signals) {
    undo();
    stopListening();
    // Dying of the signal, not exiting, is what stops the loop of a calling shell.
    process.kill(process.pid, signal);
  }

  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    await work(create);
  } catch (error) {
    undo();
    throw error;
  } finally {
    stopListening();
  }
}
