// `npm run demo`: builds the site into demo/dist, and serves it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { buildSite, OUTPUT, serveSite } from './build.ts';

function readOptions() {
  const { values } = parseArgs({ options: { build: { type: 'boolean' }, port: { type: 'string' } } });
  const { build, port = '0' } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error('--port takes a number up to 65535');
  return { build, port: Number(port) };
}

try {
  const { build, port } = readOptions();
  const site = await buildSite();
  rmSync(OUTPUT, { recursive: true, force: true });
  for (const [name, content] of site) {
    mkdirSync(dirname(join(OUTPUT, name)), { recursive: true });
    writeFileSync(join(OUTPUT, name), content);
  }
  console.log(`Built the site in ${relative('.', OUTPUT)}`);
  if (!build) console.log(`Open ${(await serveSite(site, { port })).url} (Ctrl-C stops the server)`);
} catch (error) {
  console.error(`${(error as Error).message}\nUsage: npm run demo [-- --build | --port N]`);
  process.exitCode = 1;
}
