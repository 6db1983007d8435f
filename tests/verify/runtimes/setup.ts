import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installTarball, npm } from '../../package/install.ts';
import { plan } from './plan.ts';

const home = fileURLToPath(new URL('..', import.meta.url));

/** The path of a program from tests/verify/package.json. */
export function bin(name) {
  if (name !== 'bun') return join(home, 'node_modules/.bin', name);
  // With install scripts off, Bun's command is a placeholder. Its platform's package has the program.
  const builds = join(home, 'node_modules/@oven');
  return join(builds, readdirSync(builds).sort()[0], 'bin/bun');
}

/** Installs those programs, or those of a folder below, unless its lock file's are there already. */
export async function installPrograms(folder = '') {
  const lock = readFileSync(join(home, folder, 'package-lock.json'), 'utf8');
  const stamp = join(home, folder, 'node_modules/installed-lock.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  await npm(join(home, folder), 'ci', '--ignore-scripts', '--prefer-offline');
  writeFileSync(stamp, lock);
}

/** An app with the packed tarball, the suite and its plan. */
export async function installApp(folder) {
  const { app, tarball } = await installTarball(folder);
  cpSync(new URL('app', import.meta.url), app, { recursive: true });
  const imports = plan.entryPoints.map((entry, i) => `import * as entry${i} from '${entry}';\n`).join('');
  const library = plan.entryPoints.map((_, i) => `...entry${i}`).join(', ');
  writeFileSync(join(app, 'entries.js'), `${imports}export default { ${library} };\n`);
  writeFileSync(join(app, 'plan.js'), `export default ${JSON.stringify(plan)};\n`);
  return { app, tarball };
}
