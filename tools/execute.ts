import { type ExecFileOptions, execFile } from 'node:child_process';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program, by default in the project's root. If it fails, the error holds what it printed. */
export function execute(
  program: string,
  args: readonly string[],
  options: ExecFileOptions = {},
): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd: root, maxBuffer: 2 ** 26, ...options }, (error, stdout, stderr) => {
      if (error === null) resolve();
      else reject(new Error(`${basename(program)} failed:\n${`${stdout}${stderr}` || error.message}`));
    });
  });
}
