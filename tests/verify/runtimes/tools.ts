// pnpm, TypeScript 5.0, Jest and Next.js, each on the packed tarball. The last two are a large download.
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../../../tools/browsers.ts';
import { fixturePath, MESSAGE } from '../../age/support.ts';
import { entryPoints } from '../../package/entries.ts';
import { env } from '../../package/install.ts';
import { run } from '../../package/programs.ts';
import { ALL } from '../../support/depth.ts';
import { freePort, withServer } from './browsers.ts';
import { expected } from './plan.ts';
import { bin, installPrograms } from './setup.ts';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const SUITE = ['main.js', 'entries.js', 'plan.js', 'suite.js', 'package.json'];

function copy(names, from, to) {
  for (const name of names)
    cpSync(join(from, name), join(to, name), { recursive: true, verbatimSymlinks: true });
}

export function testTools(app, tarball) {
  test('pnpm, which shows a package only what it declares', async () => {
    const cwd = join(app, '../pnpm');
    copy(SUITE, app, cwd);
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
    await run(bin('pnpm'), ['add', '--config.hoist=false', `--store-dir=${cwd}/store`, tarball], {
      cwd,
      env,
    });
    expect(JSON.parse(await run(process.execPath, ['main.js'], { cwd, env }))).toEqual(expected);
    const args = ['exec', 'codekem', 'decrypt', '-i', fixturePath('hqc.key'), fixturePath('message-hqc.age')];
    expect(await run(bin('pnpm'), args, { cwd, env })).toBe(MESSAGE);
  });

  test.each([
    ['NodeNext', 'NodeNext'],
    ['ESNext', 'Bundler'],
  ])(
    'TypeScript 5.0 checks our declarations too, and offers the names of KEMs, as %s',
    (module, resolution) => {
      const ts = createRequire(import.meta.url)('typescript');
      const file = join(app, 'old.ts');
      const source = `${entryPoints.map((entry, i) => `export * as entry${i} from '${entry}';`).join('\n')}
      import { hqc3v51 } from 'codekem';
      import { encrypt, generateIdentity } from 'codekem/age';
      import { withXWing } from 'codekem/hybrid';
      const bytes: Uint8Array = await encrypt(withXWing(hqc3v51).keygen().publicKey, 'key', { armor: true });
      await generateIdentity(String(bytes));
      await generateIdentity('');`;
      writeFileSync(file, source);
      const options = { strict: true, skipLibCheck: false, types: [], target: ts.ScriptTarget.ES2022 };
      const service = ts.createLanguageService({
        ...ts.sys,
        useCaseSensitiveFileNames: () => true,
        getCompilationSettings: () => ({
          ...options,
          module: ts.ModuleKind[module],
          moduleResolution: ts.ModuleResolutionKind[resolution],
        }),
        getScriptFileNames: () => [file],
        getScriptVersion: () => '1',
        getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(ts.sys.readFile(path) ?? ''),
        getDefaultLibFileName: ts.getDefaultLibFilePath,
      });
      const program = service.getProgram();
      const ours = program.getSourceFiles().filter((part) => !program.isSourceFileDefaultLibrary(part));
      const errors = ours.flatMap((part) => ts.getPreEmitDiagnostics(program, part));
      expect([ts.version, errors.map((error) => `${error.file?.fileName}: ${error.messageText}`)]).toEqual([
        '5.0.4',
        [],
      ]);
      const offered = service
        .getCompletionsAtPosition(file, source.length - 3)
        .entries.map(({ name }) => name);
      expect(offered.sort()).toEqual(expected.names.filter((name) => /^(hqc|mceliece)/.test(name)));
    },
  );

  /** A copy of the app, with the files that a tool needs. */
  async function withLargeTools(name) {
    await installPrograms('large');
    const cwd = mkdtempSync(join(app, '..', name));
    copy([...SUITE, 'node_modules'], app, cwd);
    cpSync(here(`../large/${name}`), cwd, { recursive: true });
    return cwd;
  }

  test.runIf(ALL)('Jest, with the setting of docs/runtimes.md', async () => {
    const cwd = await withLargeTools('jest');
    writeFileSync(join(cwd, 'expected.json'), JSON.stringify(expected));
    const settings = { cwd, env: { ...env, NODE_OPTIONS: '--experimental-vm-modules' } };
    const report = JSON.parse(await run(here('../large/node_modules/.bin/jest'), ['--json'], settings));
    expect(report).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
  });

  test.runIf(ALL)('Next.js: client, server and edge', async () => {
    const cwd = await withLargeTools('next');
    copy(['node_modules'], here('../large'), cwd);
    const [next, port] = [join(cwd, 'node_modules/next/dist/bin/next'), await freePort()];
    const settings = { cwd, env: { ...env, NEXT_TELEMETRY_DISABLED: '1' } };
    await run(process.execPath, [next, 'build'], settings);
    const url = `http://127.0.0.1:${port}/`;
    await withServer(
      process.execPath,
      [next, 'start', '-H', '127.0.0.1', '-p', port],
      { url, ...settings },
      async () => {
        for (const route of ['server', 'edge']) {
          expect({ [route]: await (await fetch(url + route)).json() }).toEqual({ [route]: expected });
        }
        const browser = await launch('chromium');
        onTestFinished(() => browser.close());
        const page = await browser.newPage();
        await page.goto(url);
        expect(JSON.parse(await page.locator('output').textContent({ timeout: 600_000 }))).toEqual(expected);
      },
    );
  });
}
