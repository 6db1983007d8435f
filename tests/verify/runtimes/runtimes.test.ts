// The packed tarball, installed with scripts off, gives the same answers everywhere. It is one file, because
// all of these tests share that installation.
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { mailbox, POLICY, STRICT_POLICY } from '../../browser/serve.ts';
import { env, scratchFolder } from '../../package/install.ts';
import { run } from '../../package/programs.ts';
import { sha256 } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { browsers, visit } from './browsers.ts';
import { bundlers } from './bundlers.ts';
import { expected, plan } from './plan.ts';
import { bin, installApp, installPrograms } from './setup.ts';
import { testTools } from './tools.ts';

if (ALL) vi.setConfig({ testTimeout: 1_000_000 });
const [{ app, tarball }] = await Promise.all([installApp(scratchFolder()), installPrograms()]);

const node = process.execPath;
const offline = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const report = async (program, args, more = {}) =>
  JSON.parse(await run(program, args, { cwd: app, env: { ...env, ...offline, ...more } }));
const refusals = (cause) => Array(3).fill(expect.stringMatching(new RegExp(`^ERR_ENGINE: .*${cause}`)));
const PASSED = { page: expected, worker: expected, foreignArrays: true, violations: [] };
const NO_SIMD = refusals('lacks WebAssembly SIMD.*Chrome 115, Firefox 102 or Safari 16.4');

async function bundle(entry, options) {
  const outdir = join(app, 'out', sha256(JSON.stringify(options)));
  const settings = { absWorkingDir: app, entryPoints: [entry], bundle: true, outdir, write: false };
  const { outputFiles, warnings } = await build({ ...settings, ...options });
  expect(warnings).toEqual([]);
  return { outdir, outputFiles, script: outputFiles.find(({ path }) => path.endsWith('.js')) };
}

describe('servers', () => {
  test.each([
    ['Node, by import', node, ['main.js']],
    ['Node, by require', node, ['main.cjs']],
    ['Node, in a worker thread', node, ['thread.js']],
    ['Deno, with no permissions', bin('deno'), ['run', '--no-prompt', '--cached-only', 'main.js']],
    ['Bun', bin('bun'), ['--no-install', 'main.js']],
  ])('%s', async (_, program, args) => expect(await report(program, args)).toEqual(expected));

  test('Node, from a CommonJS bundle', async () => {
    const { script } = await bundle('main.js', { platform: 'node' });
    const output = await run(node, ['--input-type=commonjs'], { env, input: script.text });
    expect(JSON.parse(output)).toEqual(expected);
  });
});

describe('workerd', () => {
  /** The replies to `requests` at once, from a bundle made with these export conditions. */
  async function ask(conditions, requests, settings) {
    const { Miniflare } = await import('miniflare');
    const options = { format: 'esm', conditions, loader: { '.wasm': 'copy' } };
    const { outdir, outputFiles, script } = await bundle('workerd.js', options);
    const modules = [script, ...outputFiles.filter((file) => file !== script)].map(({ path, contents }) => ({
      type: path.endsWith('.wasm') ? 'CompiledWasm' : 'ESModule',
      path,
      contents,
    }));
    const server = new Miniflare({ modules, modulesRoot: outdir, cf: false, host: '127.0.0.1', ...settings });
    try {
      const url = await server.ready;
      return await Promise.all(
        Array.from({ length: requests }, async () => (await server.dispatchFetch(url)).json()),
      );
    } finally {
      await server.dispose();
    }
  }
  const today = { compatibilityDate: '2026-04-01' };

  test.each([
    ['a recent date', today],
    ['nodejs_compat', { ...today, compatibilityFlags: ['nodejs_compat'] }],
    ['a date before MessageChannel', { compatibilityDate: '2024-01-01' }],
  ])('with %s, two requests at once', async (_, settings) => {
    expect(await ask(['workerd', 'worker', 'browser'], 2, settings)).toEqual([expected, expected]);
  });

  test('without its export condition, the error names it', async () => {
    expect(await ask(['browser'], 1, today)).toEqual([refusals("'workerd' export condition")]);
  });
});

describe('browsers, on the page and in a Worker, under a same-origin content policy', () => {
  const sites = {};
  beforeAll(async () => {
    for (const [name, bundler] of Object.entries(bundlers)) {
      const { site, warnings } = await bundler(app);
      expect(warnings).toEqual([]);
      sites[name] = site;
    }
  });

  // By default, each browser and each bundler once.
  const pairs = Object.keys(browsers).flatMap((browser, i) =>
    Object.keys(bundlers).flatMap((bundler, k) => (ALL || i === k ? [[browser, bundler]] : [])),
  );

  test.each(pairs)('%s, bundled by %s', async (browser, bundler) => {
    expect(await visit(browser, sites[bundler], POLICY)).toEqual(PASSED);
  });

  test.each(Object.keys(browsers))("%s, without 'wasm-unsafe-eval': the error names it", async (browser) => {
    const refused = refusals("'wasm-unsafe-eval'");
    expect(await visit(browser, sites.esbuild, STRICT_POLICY)).toMatchObject({
      page: refused,
      worker: refused,
    });
  });

  test('WebKit, without SIMD: the error names it', async () => {
    const seen = await visit('WebKit', sites.esbuild, POLICY, { JSC_useWasmSIMD: 'false' });
    expect(seen).toMatchObject({ page: NO_SIMD, worker: NO_SIMD });
  });
});

test("Vite's development server, which bundles dependencies in another way", async () => {
  const { createServer } = await import('vite');
  const { posted, receive } = mailbox();
  const plugins = [{ name: 'report', configureServer: ({ middlewares }) => void middlewares.use(receive) }];
  const server = await createServer({ root: app, plugins, server: { host: '127.0.0.1' } });
  try {
    await server.listen();
    expect(await browsers.Chromium(server.resolvedUrls.local[0], posted)).toEqual(PASSED);
  } finally {
    await server.close();
  }
});

describe('the error names the cause', () => {
  test('in Bun without SIMD', async () => {
    expect(await report(bin('bun'), ['--no-install', 'main.js'], { BUN_JSC_useWasmSIMD: '0' })).toEqual(
      NO_SIMD,
    );
  });

  test.runIf(process.arch === 'x64')('in Node on a processor without SSE4.1', async () => {
    expect(await report(node, ['--no-enable-sse4-1', 'main.js'])).toEqual(NO_SIMD);
  });

  test('in Node without WebAssembly', async () => {
    expect(await report(node, ['--jitless', 'main.js'])).toEqual(refusals('has no WebAssembly'));
  });
});

test("inside jsdom, Node's Buffers and views give the known secret", async () => {
  const { JSDOM } = await import('jsdom');
  const { window } = new JSDOM('', { runScripts: 'outside-only' });
  const { script } = await bundle('codekem', { globalName: 'codekem' });
  const kem = window.eval(`${script.text}; codekem`)[plan.small];
  const [{ seed, draws }, answers] = [plan.kems[plan.small], expected.answers[plan.small]];

  const keys = await kem.keygenAsync({ seed: Buffer.from(seed, 'hex') });
  expect(keys.publicKey).not.toBeInstanceOf(Uint8Array);
  for (const convert of [
    (bytes) => Buffer.from(bytes),
    (bytes) => Buffer.concat([Buffer.alloc(3), bytes]).subarray(3),
    (bytes) => new DataView(Uint8Array.from(bytes).buffer),
    (bytes) => Uint8Array.from(bytes).buffer,
  ]) {
    const left = draws.map((draw) => convert(Buffer.from(draw, 'hex')));
    const { cipherText } = kem.encapsulate(convert(keys.publicKey), { random: () => left.shift() });
    const secret = kem.decapsulate(convert(cipherText), convert(keys.secretKey));
    expect(Buffer.from(secret).toString('hex')).toBe(answers.secrets[0]);
  }
});

describe('the tools that apps use', () => testTools(app, tarball));

describe('the tarball passes', () => {
  test('publint', async () => {
    expect(await run(bin('publint'), ['run', tarball, '--strict'], { env })).toContain('All good');
  });

  // The package is ESM alone: `require` works by Node's own support for that, which this profile allows.
  test('@arethetypeswrong/cli', async () => {
    const args = [tarball, '--profile', 'esm-only', '--no-definitely-typed'];
    expect(await run(bin('attw'), args, { env })).toContain('codekem/age');
  });
});
