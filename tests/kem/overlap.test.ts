// Any number of asynchronous calls at once, and hosts whose timers misbehave.
import { execFileSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { decrypt, encrypt, generateIdentity } from '../../ts/age/index.ts';
import { hqc1v51 } from '../../ts/api/index.ts';
import { measureDecoder, traceDecoder } from '../../ts/api/mdpc/index.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { fixture, fixturePath, MESSAGE } from '../age/support.ts';
import { expectError, seedFor, sha256 } from '../support/bytes.ts';
import { onBuild, shippedWasm } from '../support/kems.ts';

const times = (count, call) => Promise.all(Array.from({ length: count }, (_, i) => call(i)));
const freshKem = () => onBuild(hqc1v51, shippedWasm(hqc1v51));

function countInstances() {
  const made = { count: 0 };
  const construct = (Instance, args) => {
    made.count++;
    return new Instance(...args);
  };
  vi.stubGlobal(
    'WebAssembly',
    Object.create(WebAssembly, { Instance: { value: new Proxy(WebAssembly.Instance, { construct }) } }),
  );
  return made;
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('thousands of key generations share four instances, and give the right keys', async () => {
  const [kem, made] = [freshKem(), countInstances()];
  const pairs = await times(3000, (i) => kem.keygenAsync({ seed: seedFor(kem, i) }));
  expect(made.count).toBeLessThanOrEqual(4);
  const expected = pairs.map((_, i) => sha256(hqc1v51.keygen(seedFor(kem, i)).publicKey));
  expect(pairs.map(({ publicKey }) => sha256(publicKey))).toEqual(expected);
});

test('so do the calls on files', async () => {
  const made = countInstances();
  const opened = await times(1000, () => decrypt(fixture('message-hqc.age'), fixture('hqc.key')));
  expect(new Set(opened.map((bytes) => Buffer.from(bytes).toString()))).toEqual(new Set([MESSAGE]));
  // The synchronous calls have one instance each of HQC and X-Wing.
  expect(made.count).toBeLessThanOrEqual(6);
});

test("so does the lab, and no call sees another's work", async () => {
  const made = countInstances();
  const results = await times(40, async () => (await measureDecoder({ trials: 2 })).work);
  expect(new Set(results.map((work) => JSON.stringify(work))).size).toBe(1);
  expect(await traceDecoder()).toEqual(await traceDecoder());
  expect(made.count).toBeLessThanOrEqual(4);
});

test('at most four waveforms are written at once', async () => {
  const core = await loadCore('mdpc-encoder', { size: 'toy' });
  const run = core.start('encrypt', core.example('encrypt', 1).input);
  const made = countInstances();
  const started = [];
  const files = await times(12, () => run.trace({ to: 9 }).finally(() => started.push(made.count)));
  expect(started.filter((count, ended) => count > ended + 5)).toEqual([]);
  expect(new Set(files.map(sha256)).size).toBe(1);
});

test('calls that wait hold no public key', () => {
  const source = `
    import { readFileSync } from 'node:fs';
    import { decrypt, encrypt } from 'codekem/age';
    const [identity, recipient] = process.argv.slice(1).map((path) => readFileSync(path));
    const file = await encrypt(new Uint8Array(1), recipient);
    const held = () => (gc(), gc(), process.memoryUsage().arrayBuffers);
    const before = held();
    const calls = Array.from({ length: 30 }, () => [encrypt(file, recipient), decrypt(file, identity)]);
    console.log(held() - before);
    await Promise.all(calls.flat());`;
  const args = [
    '--expose-gc',
    '--input-type=module',
    '--eval',
    source,
    ...['alice.key', 'alice.pub'].map(fixturePath),
  ];
  // One key has 261 kB.
  expect(Number(execFileSync(process.execPath, args))).toBeLessThan(4 * 261_120);
});

test('an abort works while a call waits its turn, and leaves no listener', async () => {
  const busy = new AbortController();
  const holders = times(4, () => measureDecoder({ trials: 1e9, signal: busy.signal })).catch(
    (reason) => reason,
  );
  const waiting = new AbortController();
  const { signal } = waiting;
  const onProgress = vi.fn();
  const waiters = Array.from({ length: 50 }, () =>
    traceDecoder({ signal, onProgress }).catch((reason) => reason),
  );
  const patient = traceDecoder();
  for (let i = 0; i < 70; i++) await new Promise(setImmediate);
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);

  waiting.abort('enough');
  expect(await Promise.all(waiters)).toEqual(Array(50).fill('enough'));
  expect([onProgress.mock.calls, getEventListeners(signal, 'abort')]).toEqual([[], []]);
  busy.abort('done');
  expect([await holders, (await patient).decoded]).toEqual(['done', true]);
});

test('turns that fake timers swallow, even with every instance lent, hold up no later call', async () => {
  const kem = freshKem();
  let started = 0;
  await new Promise((resolve) => {
    const onProgress = () => ++started === 1 && resolve(vi.useFakeTimers());
    times(9, () => kem.keygenAsync({ onProgress }));
  });
  generateIdentity('hqc1v51');
  vi.useRealTimers();
  expect(await times(9, async () => (await kem.keygenAsync()).publicKey.length)).toEqual(Array(9).fill(2241));
});

test("all works where setImmediate and MessageChannel throw, as in Next.js's edge runtime", async () => {
  const refuse = () => {
    throw new Error('A Node.js API is used');
  };
  vi.stubGlobal('setImmediate', refuse).stubGlobal('MessageChannel', refuse);
  const { identity, recipient } = await generateIdentity('hqc1v51');
  const opened = await decrypt(await encrypt(Uint8Array.of(7), recipient), identity);
  expect(opened).toEqual(Uint8Array.of(7));
});

test('a limit on the address space is met with the remedy', () => {
  function Instance() {
    throw new RangeError(
      'WebAssembly.Instance(): Out of memory: Cannot allocate Wasm memory for new instance',
    );
  }
  vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Instance: { value: Instance } }));
  expectError(() => freshKem().keygen(), 'ERR_ENGINE', /--disable-wasm-trap-handler/);
});
