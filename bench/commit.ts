import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { root } from '../tools/execute.ts';
import { toolsFolder } from '../tools/toolchain/index.ts';

/** A folder that holds a commit with its own dependencies and its dist/, made at first use. */
export function builtCommit(commit: string): string {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, maxBuffer: 1 << 30 });
  const hash = `${git('rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`)}`.trim();
  const folder = `${toolsFolder}/commits/${hash}`;
  if (existsSync(folder)) return folder;

  const cwd = `${folder}.part`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  execFileSync('tar', ['-x'], { cwd, input: git('archive', hash) });
  execFileSync('npm', ['ci', '--prefer-offline', '--no-audit', '--no-fund'], { cwd, stdio: 'pipe' });
  renameSync(cwd, folder);
  return folder;
}
