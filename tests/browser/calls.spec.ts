// What Chromium refuses and Node does not: many instances, and shared or resizable buffers.
import { expect, test } from '@playwright/test';
import { buildSync } from 'esbuild';
import { serve } from '../../bench/serve.ts';

const stdin = { contents: "export * from 'codekem'; export * from 'codekem/age';", resolveDir: '.' };
const [script] = buildSync({ stdin, bundle: true, globalName: 'codekem', write: false }).outputFiles;

test.beforeEach(async ({ page }) => {
  const site = await serve(script.text);
  page.on('close', site.close);
  await page.goto(site.url);
});

test('thousands of overlapping calls succeed', async ({ page }) => {
  const results = await page.evaluate(async () => {
    const { decrypt, encrypt, generateIdentity, hqc1v51 } = codekem;
    const { identity, recipient } = await generateIdentity('hqc1v51');
    const file = await encrypt(Uint8Array.of(7), recipient);
    const calls = Array.from({ length: 1500 }, () => [
      decrypt(file, identity).then(String),
      hqc1v51.keygenAsync().then(({ publicKey }) => publicKey.length),
    ]);
    return [...new Set(await Promise.all(calls.flat()))];
  });
  expect(results).toEqual(['7', 2241]);
});

test('bytes on a shared or resizable buffer are read like any others', async ({ page }) => {
  const [plain, ...others] = await page.evaluate(async () => {
    const { decodeKey, decrypt, encodeKey, encrypt, generateIdentity, hqc1v51, loadIdentity, loadRecipient } =
      codekem;
    const { identity, recipient } = await generateIdentity('hqc1v51');
    const data = new Uint8Array(200_000).fill(7);
    const files = [await encrypt(data, recipient), await encrypt(data, recipient, { armor: true })];
    const pem = encodeKey(hqc1v51, hqc1v51.keygen().secretKey);
    const sum = (bytes) => bytes.reduce((total, byte) => total + byte, 0);
    async function readOn(make) {
      function on(content) {
        const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
        const view = new Uint8Array(make(bytes.length));
        view.set(bytes);
        return view;
      }
      const streamOf = (bytes) =>
        new ReadableStream({ start: (stream) => [stream.enqueue(on(bytes)), stream.close()] });
      const opened = files.flatMap((file) => [
        decrypt(on(file), on(identity)),
        decrypt(streamOf(file), identity).then((stream) => new Response(stream).bytes()),
      ]);
      const sealed = await new Response(await encrypt(streamOf(data), on(recipient))).bytes();
      return {
        fingerprints: [await loadRecipient(on(recipient)), await loadIdentity(on(identity))].map(
          (key) => key.fingerprint,
        ),
        key: String(decodeKey(on(pem)).key),
        sums: (await Promise.all([...opened, decrypt(sealed, identity)])).map(sum),
      };
    }
    const resizable = (length) => new ArrayBuffer(length, { maxByteLength: 2 * length });
    return Promise.all(
      [(length) => new ArrayBuffer(length), (length) => new SharedArrayBuffer(length), resizable].map(readOn),
    );
  });
  expect(plain.sums).toEqual(Array(5).fill(1_400_000));
  expect(others).toEqual([plain, plain]);
});
