// Builds dist/ from ts/ and prebuilt/. It needs only Node, so it also runs for an install from git.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { bundleCommands } from './bundle-commands.ts';
import { joinModules } from './join-modules.ts';

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/wasm', { recursive: true });

for (const file of readdirSync('prebuilt').filter((name) => name.endsWith('.wasm'))) {
  const code = readFileSync(`prebuilt/${file}`);
  const stem = `dist/wasm/${basename(file, '.wasm')}`;
  // An engine only skims a function until it is called, which halves the cost of loading an unused module.
  writeFileSync(`${stem}.js`, `export default () => '${code.toString('base64')}';\n`);
  // workerd and Next.js's edge runtime refuse to compile bytes, and import modules instead.
  writeFileSync(`${stem}.wasm`, code);
  writeFileSync(`${stem}.workerd.js`, `export { default } from './${file}';\n`);
  writeFileSync(`${stem}.edge.js`, `export { default } from './${file}?module';\n`);
}

const tsc = 'node_modules/typescript/bin/tsc';
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json'], { stdio: 'inherit' });
joinModules();
await bundleCommands();

const { bin } = JSON.parse(readFileSync('package.json', 'utf8')) as { bin: Record<string, string> };
for (const command of Object.values(bin)) chmodSync(command, 0o755);
