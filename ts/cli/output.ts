import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import type { Chunks } from '../age/reader.ts';
import { about, codeOf, quote, reasonOf } from './failure.ts';
import { refuseKey } from './held-key.ts';
import { beside, checkNewName, descriptorOf, followLinks, idOf, isStored, statOf } from './names.ts';
import { allOrNothing, flushing } from './new-files.ts';
import { needsStream, STDERR, STDOUT, stdoutWriter } from './standard-streams.ts';
import { writeAll, writeBehind, writeInStep } from './writers.ts';

export const PRIVATE_MODE = 0o600;
export const SHARED_MODE = 0o666;

export function outputName(path: string): string {
  return path === '-' ? 'standard output' : quote(path);
}

/** Writes all of the output to a descriptor. */
type Fill = (descriptor: number) => Promise<void>;

/** Gives a replacement the owner and mode of the older file, and lets in nobody whom that kept out. */
function inheritAccess(descriptor: number, older: fs.BigIntStats): void {
  const succeeds = (change: () => void) => {
    try {
      change();
      return true;
    } catch {
      return false;
    }
  };
  const hasGroup = succeeds(() => fs.fchownSync(descriptor, -1, Number(older.gid)));
  // A file system without modes refuses this, and only root may give a file away.
  succeeds(() => fs.fchmodSync(descriptor, Number(older.mode) & (hasGroup ? 0o777 : 0o700)));
  succeeds(() => fs.fchownSync(descriptor, Number(older.uid), -1));
}

const versionOf = (stats?: fs.BigIntStats) => stats && `${idOf(stats)}:${stats.size}:${stats.ctimeNs}`;

function rename(draft: string, path: string): void {
  try {
    fs.renameSync(draft, path);
  } catch (cause) {
    if (!['EBUSY', 'EXDEV', 'EPERM'].includes(codeOf(cause))) throw cause;
    const which = codeOf(cause) === 'EPERM' ? "another user's file in a shared folder" : 'a mounted file';
    const remedy = 'leave out -o, and write into it with >';
    throw new Error(`it cannot be replaced, as happens to ${which} (${reasonOf(cause)}); ${remedy}`, {
      cause,
    });
  }
}

/** Writes beside the file and renames, so that its name never holds a part. */
function replaceFile(path: string, older: fs.BigIntStats | undefined, mode: number, fill: Fill) {
  checkNewName(path);
  if (older) fs.accessSync(path, fs.constants.W_OK);
  const draft = beside(path, `.codekem-${randomBytes(6).toString('hex')}.part`);
  return allOrNothing(async (create) => {
    await create(draft, older ? PRIVATE_MODE : mode, async (descriptor) => {
      await fill(descriptor);
      if (older) inheritAccess(descriptor, older);
    });
    // A key may have been put there during the run.
    const latest = statOf(path, STDOUT);
    if (versionOf(latest) !== versionOf(older)) refuseKey(path, latest);
    rename(draft, path);
  });
}

const writeThrough = (descriptor: number, fill: Fill): Promise<void> =>
  isStored(fs.fstatSync(descriptor)) ? flushing(descriptor, () => fill(descriptor)) : fill(descriptor);

/** A device, a FIFO, or what another process has open. A file keeps what that process has written. */
async function writeInto(path: string, isFile: boolean, fill: Fill): Promise<void> {
  const descriptor = fs.openSync(path, fs.constants.O_WRONLY | (isFile ? fs.constants.O_APPEND : 0));
  try {
    await writeThrough(descriptor, fill);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Replacing the file behind a standard stream would lose what a shell's >> meant to keep. */
function streamTo(file: fs.BigIntStats | undefined): number | undefined {
  if (!file || !isStored(file)) return undefined;
  return [STDOUT, STDERR].find((stream) => idOf(fs.fstatSync(stream, { bigint: true })) === idOf(file));
}

/**
 * Writes to a file, or to standard output for `-`. `mode` is for a file that does not exist yet. Chunks that
 * never stall, as those of a regular file, are written in batches.
 */
export function writeOutput(path: string, mode: number, chunks: Chunks, canStall: boolean): Promise<void> {
  const fill: Fill = (descriptor) => {
    if (descriptor === STDOUT && needsStream(STDOUT)) return writeInStep(chunks, stdoutWriter());
    return canStall
      ? writeInStep(chunks, (chunk) => writeAll(descriptor, [chunk]))
      : writeBehind(chunks, descriptor);
  };
  return about(outputName(path), () => {
    const older = statOf(path, STDOUT);
    if (path !== '-') refuseKey(path, older);
    const descriptor = descriptorOf(path, STDOUT) ?? streamTo(older);
    if (descriptor !== undefined) return writeThrough(descriptor, fill);
    if (older?.isDirectory() || path.endsWith('/')) throw new Error('this is a directory; name a file in it');
    const target = followLinks(path);
    if (older && (target.owner || !older.isFile())) return writeInto(path, older.isFile(), fill);
    return replaceFile(target.path, older, mode, fill);
  });
}

export function writeText(path: string, mode: number, text: string): Promise<void> {
  async function* chunks(): Chunks {
    yield Buffer.from(text);
  }
  return writeOutput(path, mode, chunks(), true);
}
