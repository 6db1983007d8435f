import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { kitFolder, toolsFolder } from '../../tools/toolchain/index.ts';

// The folder sits beside an installed kit, so that it shares the installer and the downloads.
const folder = mkdtempSync(`${kitFolder('c')}-test-`);
afterAll(() => rmSync(folder, { recursive: true }));

// Runs a script. A thread that wakes its event loop is then held up, as on a busy machine, and comes back
// while Python shuts down.
const WITH_LATE_THREADS = `
import asyncio.selector_events as events, runpy, sys, time
wake = events.BaseSelectorEventLoop._write_to_self
def wake_and_linger(loop, sleep=time.sleep):
    wake(loop)
    for _ in range(100):
        sleep(0.001)
events.BaseSelectorEventLoop._write_to_self = wake_and_linger
sys.argv.pop(0)
runpy.run_path(sys.argv[0])
`;

const bootstrap = (pin: string) =>
  spawnSync('python3', ['-c', WITH_LATE_THREADS, 'tools/toolchain/bootstrap.py', folder, pin], {
    encoding: 'utf8',
    env: { ...process.env, PYTHONPATH: `${toolsFolder}/py` },
  });

test('the installer succeeds though its threads outlive the work', () => {
  expect(bootstrap('shellcheck==0.11.0')).toMatchObject({ status: 0, signal: null });
  expect(execFileSync(`${folder}/bin/shellcheck`, ['--version'], { encoding: 'utf8' })).toContain('0.11.0');
});

test('the installer fails on a version that does not exist, and names it', () => {
  const { status, stderr } = bootstrap('shellcheck==0.0.0');
  expect(status).not.toBe(0);
  expect(stderr).toContain('shellcheck ==0.0.0');
});
