// What must work in an app, however the package got there.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { mceliece348864f } from '../../ts/api/index.ts';
import { fixturePath, MESSAGE } from '../age/support.ts';
import { sha256 } from '../support/bytes.ts';
import { env } from './install.ts';
import { run } from './programs.ts';

/** Runs a module's text in an app. It must end by itself. */
export function node(app, source, ...flags) {
  return run(process.execPath, [...flags, '--input-type=module'], {
    cwd: app,
    env,
    input: source,
    timeout: 120_000,
  });
}

export function testUse(app) {
  const command = (name, ...args) => run(join(app, 'node_modules/.bin', name), args, { cwd: app, env });

  test('it holds every file that its manifest names, and no sources', () => {
    const files = readdirSync(join(app, 'node_modules/codekem'), { recursive: true });
    const targets = JSON.stringify([manifest.exports, manifest.imports, manifest.bin]).match(
      /(dist|ts)\/[^"]+/g,
    );
    expect(files).toEqual(expect.arrayContaining(targets.map((path) => path.replace('*', 'mceliece348864'))));
    expect(files.filter((name) => /(?<!\.d)\.(ts|c|h)$/.test(name))).toEqual([]);
  });

  test('it holds the notices, and every page and picture that its README and manual link to', () => {
    const root = join(app, 'node_modules/codekem');
    const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];
    const targets = pages
      .filter((page) => page.endsWith('.md'))
      .flatMap((page) =>
        Array.from(readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https:|#)([^)#]+)/g), ([, link]) =>
          join(dirname(page), link),
        ),
      );
    expect(targets).toEqual(expect.arrayContaining(['THIRD-PARTY-NOTICES.txt', 'docs/recipes.md']));
    expect(targets.filter((target) => !existsSync(join(root, target)))).toEqual([]);
  });

  test('the library gives the keys that the sources give', async () => {
    const source = `
      import { mceliece348864f } from 'codekem';
      console.log(Buffer.from(mceliece348864f.keygen(new Uint8Array(32)).secretKey).toString('hex'));`;
    const secretKey = Buffer.from(await node(app, source), 'hex');
    expect(sha256(secretKey)).toBe(sha256(mceliece348864f.keygen(new Uint8Array(32)).secretKey));
  });

  test('the command makes a key and encrypts a file, which the library opens', async () => {
    writeFileSync(join(app, 'note.txt'), MESSAGE);
    await command('codekem', 'keygen', '--kem', 'mceliece348864f', '-o', 'bob');
    await command('codekem', 'encrypt', '-r', 'bob.pub', '-o', 'note.age', 'note.txt');
    expect(readFileSync(join(app, 'note.age'), 'latin1')).not.toContain(MESSAGE);
    const source = `
      import { readFileSync } from 'node:fs';
      import { decrypt } from 'codekem/age';
      process.stdout.write(await decrypt(readFileSync('note.age'), readFileSync('bob.key')));`;
    expect(await node(app, source)).toBe(MESSAGE);
  });

  test('the command opens the frozen file, and knows its version', async () => {
    expect(
      await command('codekem', 'decrypt', '-i', fixturePath('alice.key'), fixturePath('message.age')),
    ).toBe(MESSAGE);
    expect(await command('codekem', '--version')).toContain(manifest.version);
  });

  test('the command simulates a core', async () => {
    expect(await command('codekem', 'sim', 'niederreiter-decrypt')).toContain('agrees with the software');
  });

  test('the age plugin starts', async () => {
    expect(await command('age-plugin-codekem', fixturePath('alice.pub'))).toMatch(/^age1codekem1/);
  });
}
