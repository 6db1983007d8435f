import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, isAbsolute, join, sep } from 'node:path';
import type { Chunks } from '../age/reader.ts';
import { about, quote } from './failure.ts';
import { allOrNothing } from './new-files.ts';
import { needsStream, STDOUT, stdoutWriter } from './standard-streams.ts';
import { writeBehind, writeInStep } from './writers.ts';

export const PRIVATE_MODE = 0o600;
export const SHARED_MODE = 0o666;

export function outputName(path: string): string {
  return path === '-' ? 'standard output' : quote(path);
}

/** Whether both hold the same stored bytes, under whatever names. Terminals and /dev/null store none. */
export function isSameFile(a: fs.BigIntStats | undefined, b: fs.BigIntStats | undefined): boolean {
  return !!a && !!b && (a.isFile() || a.isBlockDevice()) && a.dev === b.dev && a.ino === b.ino;
}

/** What `path` leads to, if anything. `-` stands for the descriptor `standard`. */
export function statOf(path: string, standard: number): fs.BigIntStats | undefined {
  if (path === '-') return fs.fstatSync(standard, { bigint: true });
  return fs.statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** Writes all of the output to a descriptor. */
type Fill = (descriptor: number) => Promise<void>;

/** The real path that a write to `path` would reach, even through a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = fs.readlinkSync(path);
  // Not `join`, which would cancel `..` against a folder that is itself a link.
  return followLinks(isAbsolute(target) ? target : `${dirname(path)}${sep}${target}`);
}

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

/** Writes beside the file and renames, so that its name never holds a part. */
function replaceFile(path: string, older: fs.BigIntStats | undefined, mode: number, fill: Fill) {
  if (older) fs.accessSync(path, fs.constants.W_OK);
  const target = followLinks(path);
  const folder = fs.realpathSync.native(dirname(target));
  const draft = join(folder, `.codekem-${randomBytes(6).toString('hex')}.part`);
  return allOrNothing(async (create) => {
    await create(draft, older ? PRIVATE_MODE : mode, async (descriptor) => {
      await fill(descriptor);
      if (older) inheritAccess(descriptor, older);
    });
    fs.renameSync(draft, target);
  });
}

async function writeDevice(path: string, fill: Fill): Promise<void> {
  const descriptor = fs.openSync(path, fs.constants.O_WRONLY);
  try {
    await fill(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Writes to a file, or to standard output for `-`. `mode` is for a file that does not exist yet. Chunks that
 * never stall, as those of a regular file, are written in batches.
 */
export function writeOutput(path: string, mode: number, chunks: Chunks, canStall: boolean): Promise<void> {
  const fill: Fill = (descriptor) =>
    canStall
      ? writeInStep(chunks, (chunk) => fs.writeFileSync(descriptor, chunk))
      : writeBehind(chunks, descriptor);
  return about(outputName(path), () => {
    const older = statOf(path, STDOUT);
    // Replacing the file behind /dev/stdout would lose what a shell's >> meant to keep.
    const isStdout = path === '-' || path === '/dev/stdout' || isSameFile(older, statOf('-', STDOUT));
    if (isStdout) return needsStream(STDOUT) ? writeInStep(chunks, stdoutWriter()) : fill(STDOUT);
    if (older?.isDirectory() || path.endsWith('/')) throw new Error('this is a directory; name a file in it');
    return older && !older.isFile() ? writeDevice(path, fill) : replaceFile(path, older, mode, fill);
  });
}
