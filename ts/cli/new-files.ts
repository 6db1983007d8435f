import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  fsync,
  fsyncSync,
  lstatSync,
  openSync,
  rmSync,
  statSync,
} from 'node:fs';
import { constants as os } from 'node:os';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { about, codeOf, Failure, quote, reasonOf } from './failure.ts';
import { checkNewName } from './names.ts';

/**
 * Every signal that would end Node, but for a crash's (SEGV, BUS, FPE, ILL), which no JavaScript can safely handle.
 * A profiler needs PROF for itself.
 */
const SIGNALS = 'HUP INT QUIT TERM ABRT ALRM BREAK IO PROF PWR STKFLT SYS TRAP USR2 VTALRM XCPU'
  .split(' ')
  .filter((name) => name !== 'PROF' || !process.execArgv.join().includes('prof'))
  .map((name) => `SIG${name}`)
  .filter((name) => name in os.signals);
const FLUSH_BYTES = 2 << 20;
const FLUSH_POLL_MS = 4;
const flush = promisify(fsync);

/** Blames the folder for what keeps a file from being made in it. */
function inFolderOf<Result>(path: string, make: () => Result): Result {
  try {
    return make();
  } catch (cause) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(codeOf(cause))) throw cause;
    const remedy = 'write elsewhere, or into an existing file with >';
    throw new Error(
      `no file can be made in its folder, ${quote(dirname(path))}: ${reasonOf(cause)}; ${remedy}`,
      { cause },
    );
  }
}

/** A new name survives a power cut only once its folder is flushed. */
export function flushFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch (error) {
    // There is no way to do it on Windows, on some file systems, and in a folder that we may not read.
    if (!['EPERM', 'EINVAL', 'ENOTSUP', 'EACCES'].includes(codeOf(error))) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Finds out now, and not after long work, whether its results can be saved. */
export function checkNewFile(path: string): Promise<void> {
  return about(quote(path), () => {
    if (path.endsWith('/') || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error('this is a directory; name a file in it');
    }
    if (lstatSync(path, { throwIfNoEntry: false })) {
      throw new Failure(`${quote(path)} exists, and results are never overwritten; choose another name`);
    }
    checkNewName(path);
    inFolderOf(path, () => accessSync(dirname(path), constants.W_OK));
  });
}

/** Runs `fill`, and flushes what it writes. Flushing as the file grows keeps the disk busy from the start. */
export async function flushing(descriptor: number, fill: () => unknown): Promise<void> {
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

/** Runs `work`. If it throws or the process ends first, every file that it created is removed. */
export async function allOrNothing(work: (create: Create) => Promise<void>): Promise<void> {
  const created: string[] = [];
  async function create(...[path, mode, fill]: Parameters<Create>) {
    checkNewName(path);
    const descriptor = inFolderOf(path, () => openSync(path, 'wx', mode));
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
    process.off('exit', undo);
  }
  function onSignal(signal: NodeJS.Signals) {
    undo();
    stopListening();
    // Dying of the signal, not exiting, is what stops the loop of a calling shell.
    process.kill(process.pid, signal);
  }

  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.on('exit', undo);
  try {
    await work(create);
    for (const folder of new Set(created.map((path) => dirname(path)))) flushFolder(folder);
  } catch (error) {
    undo();
    throw error;
  } finally {
    stopListening();
  }
}
