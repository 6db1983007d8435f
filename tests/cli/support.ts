import { spawn, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { fixturePath } from '../age/support.ts';

const built = (name) => fileURLToPath(new URL(`../../dist/cli/${name}.js`, import.meta.url));

/** Makes the named standard streams claim to be terminals. */
export function terminals(...names) {
  const code = names.map((name) => `process.${name}.isTTY=true`).join(';');
  return { NODE_OPTIONS: `--import=data:text/javascript,${code}`, TERM: 'xterm' };
}

/** A folder for one test, with the frozen keys and file in it, and both commands on its PATH. */
export function workspace(...morePaths) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'codekem-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const [cwd, bin] = [join(root, 'work'), join(root, 'bin')];
  fs.cpSync(fixturePath(''), cwd, { recursive: true });
  fs.mkdirSync(bin);
  for (const target of [built('codekem'), built('age-plugin-codekem'), process.execPath, ...morePaths]) {
    fs.symlinkSync(target, join(bin, target.split('/').at(-1).replace(/\.js$/, '')));
  }
  const options = (env) => ({ cwd, env: { PATH: `${bin}:${process.env.PATH}`, ...env } });
  const path = (name) => join(cwd, name);

  return {
    path,
    read: (name) => fs.readFileSync(path(name)),
    write: (name, data) => fs.writeFileSync(path(name), data),
    mode: (name) => fs.statSync(path(name)).mode & 0o7777,
    list: () => fs.readdirSync(cwd).sort(),

    /** Runs a shell script. `args` are its $1, $2 and so on. */
    sh(script, { args = [], input = '', env = {} } = {}) {
      const settings = { ...options(env), input, maxBuffer: 1 << 26, timeout: 60_000 };
      const { status, stdout, stderr } = spawnSync(
        'sh',
        ['-c', `umask 022; ${script}`, 'sh', ...args],
        settings,
      );
      return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
    },

    /** Starts `codekem` with pipes that stay open. `ended` gives its exit code or signal. */
    start(args, env = {}) {
      // Some signals would dump core.
      const child = spawn('sh', ['-c', 'ulimit -c 0; exec codekem "$@"', 'sh', ...args], options(env));
      onTestFinished(() => void child.kill('SIGKILL'));
      const run = { child, stderr: '' };
      child.stdin.on('error', () => {});
      child.stderr.on('data', (text) => {
        run.stderr += text;
      });
      const ended = new Promise((resolve) => child.on('close', (code, signal) => resolve(code ?? signal)));
      return Object.assign(run, { ended });
    },
  };
}

export function succeeded(result) {
  expect({ status: result.status, stderr: result.stderr }).toEqual({ status: 0, stderr: '' });
  return result;
}

/** One printable line, with no stack, and the exit code. */
export function expectFailure(result, message, status = 1) {
  expect(result.stderr).toMatch(message);
  expect(result.stderr).toMatch(/^(age-plugin-)?codekem: \P{Cc}+\n$/u);
  expect(result.status).toBe(status);
}
