// The checks that need the toolchain or other runtimes. They take one size per family, or all with --all.
// Any other arguments choose test files: npm run verify -- leaks
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { kitFolder } from './toolchain/index.ts';

const { values, positionals } = parseArgs({ options: { all: { type: 'boolean' } }, allowPositionals: true });

// Installs the toolchain once, before the test files ask for it side by side.
for (const kit of ['c', 'simulation', 'emulation', 'synthesis', 'rust'] as const) kitFolder(kit);
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'tests/verify/vitest.config.ts'];
const env = values.all ? { ...process.env, VERIFY_ALL: '1' } : process.env;
process.exitCode =
  spawnSync(process.execPath, [...vitest, ...positionals], { stdio: 'inherit', env }).status ?? 1;
