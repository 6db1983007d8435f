import { fstatSync, writeFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { about } from './failure.ts';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/**
 * Whether `process.stdin` or `process.stdout` should serve a descriptor, which may then be non-blocking. For the
 * rest they lose data: a directory or a disk reads as empty, and a write that fills a disk passes for whole.
 */
export function needsStream(descriptor: number): boolean {
  const stats = fstatSync(descriptor);
  return stats.isFIFO() || stats.isSocket() || isatty(descriptor);
}

/** A function that writes to standard output, and returns once the system has taken every byte. */
export function stdoutWriter(): (data: string | Uint8Array) => void | Promise<void> {
  if (!needsStream(STDOUT)) return (data) => writeFileSync(STDOUT, data);
  return (data) =>
    new Promise((resolve, reject) =>
      process.stdout.write(data, (error) => (error ? reject(error) : resolve())),
    );
}

export function print(text: string): Promise<void> {
  return about('standard output', () => stdoutWriter()(text));
}
