import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { families } from '../../tools/hw/models.ts';
import { kems, moduleOf } from '../support/kems.ts';
import { entryPoints } from './entries.ts';
import { installTarball, scratchFolder } from './install.ts';
import { run } from './programs.ts';
import { node, testUse } from './use.ts';

const { app } = await installTarball(scratchFolder());
testUse(app);

test('importing and using it changes no global and adds no listener, and Node ends by itself', async () => {
  const source = `
    const intrinsics = [globalThis, Object.prototype, Array.prototype, Uint8Array.prototype, Promise, Error, crypto];
    const state = () => [
      ...intrinsics.flatMap((object) => Reflect.ownKeys(object).flatMap((key) => {
        const { value, get } = Object.getOwnPropertyDescriptor(object, key);
        return [key, value ?? get];
      })),
      ...process.eventNames().flatMap((name) => [name, ...process.listeners(name)]),
    ];
    // Node defines some globals at their first use.
    for (const name of Object.getOwnPropertyNames(globalThis)) globalThis[name];
    await new Promise(setImmediate);
    const before = new Set(state());

    for (const entry of ${JSON.stringify(entryPoints)}) await import(entry);
    const { mceliece348864f: kem } = await import('codekem');
    const { generateIdentity, encrypt, decrypt } = await import('codekem/age');
    const { identity, recipient } = await generateIdentity(kem.name);
    await decrypt(await encrypt(new Uint8Array(1), recipient), identity);
    await kem.keygenAsync({ signal: AbortSignal.abort() }).catch(() => {});

    const changes = () => state().filter((item) => !before.has(item)).map(String);
    const found = changes();
    process.on('planted', Math.abs);
    console.log(JSON.stringify({ found, planted: changes().includes('planted') }));`;
  expect(JSON.parse(await node(app, source))).toEqual({ found: [], planted: true });
});

test('`codekem` loads two files, and shares them with the other entry points', async () => {
  const stdin = { contents: "export * from 'codekem';", resolveDir: app };
  const { metafile } = await build({ stdin, bundle: true, metafile: true, write: false });
  expect(Object.keys(metafile.inputs).filter((path) => path !== '<stdin>')).toHaveLength(2);

  const source = `
    const { KemError } = await import('codekem');
    const { bike1v51 } = await import('codekem/mdpc');
    const { loadRecipient } = await import('codekem/age');
    const errors = [bike1v51.keygenAsync(1), loadRecipient(1)].map((call) => call.catch((error) => error));
    console.log(JSON.stringify((await Promise.all(errors)).map((error) => error instanceof KemError)));`;
  expect(JSON.parse(await node(app, source))).toEqual([true, true]);
});

test("its types resolve under strict settings, with neither Node's types nor ours to hand", async () => {
  const imports = entryPoints.map((entry, i) => `export * as entry${i} from '${entry}';`);
  const source = `${imports.join('\n')}
    import { decodeKey, encodeKey, type Kem, mceliece460896f } from 'codekem';
    import { encrypt, loadIdentity, loadRecipient } from 'codekem/age';
    import { hpkeKem } from 'codekem/hpke';
    import { Decrypter, Encrypter } from 'age-encryption';
    import { AEAD_AES_256_GCM, CipherSuite, KDF_HKDF_SHA256 } from 'hpke';
    new Encrypter().addRecipient(await loadRecipient('text'));
    new Decrypter().addIdentity(await loadIdentity('text'));
    new CipherSuite(hpkeKem(mceliece460896f, 0xff01), KDF_HKDF_SHA256, AEAD_AES_256_GCM);
    const kem: Kem = mceliece460896f;
    const { key } = decodeKey(encodeKey(kem, kem.keygen().publicKey));
    await crypto.subtle.importKey('raw', kem.encapsulate(key).sharedSecret, 'HKDF', false, ['deriveKey']);
    new Blob([await encrypt(key, 'recipient')]);
    // @ts-expect-error
    mceliece460896f.encapsulate('text');`;
  cpSync('node_modules/hpke', join(app, 'node_modules/hpke'), { recursive: true });
  writeFileSync(join(app, 'typed.ts'), source);
  const tsc = fileURLToPath(new URL('../../node_modules/typescript/bin/tsc', import.meta.url));
  const check = (module) =>
    run(
      process.execPath,
      [tsc, '--noEmit', '--strict', '--target', 'es2022', '--module', module, 'typed.ts'],
      { cwd: app },
    );
  expect([await check('nodenext'), await check('preserve')]).toEqual(['', '']);
});

describe('a bundle', async () => {
  const listing = `
    const entries = ${JSON.stringify(entryPoints)}.map(async (entry) => Object.keys(await import(entry)).map((name) => [name, entry]));
    console.log(JSON.stringify((await Promise.all(entries)).flat()));`;
  const entryOf = new Map(JSON.parse(await node(app, listing)));
  const folder = join(app, 'node_modules/codekem/dist/wasm');
  const shipped = readdirSync(folder)
    .filter((file) => file.endsWith('.wasm'))
    .map((file) => ({ name: basename(file, '.wasm'), base64: readFileSync(join(folder, file), 'base64') }));

  /** The size of an app that uses these exports, and the WebAssembly modules and other packages in it. */
  async function bundle(...names) {
    const contents = names.map(
      (name) => `import { ${name} } from '${entryOf.get(name)}'; console.log(${name});`,
    );
    const stdin = { contents: contents.join('\n'), resolveDir: app };
    const { metafile, outputFiles } = await build({
      stdin,
      bundle: true,
      minify: true,
      metafile: true,
      write: false,
    });
    const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs)
      .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && path !== '<stdin>')
      .map(([path]) => path);
    return {
      gzipped: gzipSync(outputFiles[0].contents).length,
      modules: shipped.filter(({ base64 }) => outputFiles[0].text.includes(base64)).map(({ name }) => name),
      foreign: inputs.filter((path) => !path.includes('node_modules/codekem/dist/')),
    };
  }

  test.each(kems)('of $name is at most 40 kB gzipped, and holds its module alone', async (kem) => {
    const { gzipped, ...contents } = await bundle(kem.name);
    expect(contents).toEqual({ modules: [moduleOf(kem).name], foreign: [] });
    expect(gzipped).toBeLessThanOrEqual(40_000);
  });

  test('of the simulator fetches no module before a core is loaded, and then those of one family', async () => {
    const { metafile } = await build({
      stdin: { contents: "export * from 'codekem/hw';", resolveDir: app },
      ...{ bundle: true, splitting: true, format: 'esm', outdir: 'out', metafile: true, write: false },
    });
    const simulatorsOf = ({ inputs, imports }) => [
      ...Object.keys(inputs).flatMap((path) => /dist\/wasm\/(hw-.*)\.js/.exec(path)?.[1] ?? []),
      ...imports
        .filter(({ kind }) => kind === 'import-statement')
        .flatMap(({ path }) => simulatorsOf(metafile.outputs[path])),
    ];
    const chunks = Object.values(metafile.outputs).filter(({ entryPoint }) => entryPoint);
    const loaded = chunks.map((chunk) => simulatorsOf(chunk).join());
    expect(loaded.sort()).toEqual(['', 'hw-trace', ...families.map(({ name }) => `hw-${name}`)].sort());
  });

  test('of the key file functions holds no module', async () => {
    expect(await bundle('decodeKey', 'encodeKey', 'KemError')).toMatchObject({ modules: [], foreign: [] });
  });
});
