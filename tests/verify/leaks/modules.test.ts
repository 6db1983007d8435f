// No branch, address, select, division or result of the shipped KEM modules depends on a secret, beyond
// allowed.ts. The real TypeScript chooses the calls.
import { expect, test } from 'vitest';
import { wasmBytes } from '../../../tools/wasm/compile.ts';
import { KemInstance } from '../../../ts/runtime/kem-instance.ts';
import { findKem, kems, moduleOf, onBuild, shippedWasm } from '../../support/kems.ts';
import { scenarios } from '../../support/scenarios.ts';
import { mayLeak } from './allowed.ts';
import { describeLeaks, Follower, intercept } from './follow.ts';
import { inDecapsulation, withMutant } from './mutant.ts';

/**
 * The calls of wasm-src/common/kem.h that go on with an operation, and may rely on a public count that its
 * earlier calls stored. Any other call, and any call after a wipe, starts with all memory secret.
 */
const LATER_PART = /^(keygen\([1-9]|absorb_|encapsulate|textbook_encrypt)/;

function watched(kem, wasm, onCall) {
  class Watched extends KemInstance {
    constructor(module) {
      super(module);
      intercept(this, onCall);
      // The constructor above has called these unwatched.
      for (const name in this.exports) if (/^(setup|buffer_)/.test(name)) this.exports[name]();
    }
  }
  return onBuild(kem, wasm, Watched);
}

/** Runs every scenario of a module's sets, and lists what is wrong. */
async function check(spec, sets, wasm) {
  const follower = new Follower(wasm);
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(wasm));
  const unseen = new Set(exported.filter(({ kind }) => kind === 'function').map(({ name }) => name));
  const [followed, found] = [new Set(), []];

  /** Runs a scenario, under taint or not. Says whether it took an operation where taint has not been yet. */
  async function run(set, [scenario, play], isFollowed) {
    let [operation, isNew] = ['', false];
    const kem = watched(set, wasm, (instance, name, args) => {
      const call = `${name}(${args})`;
      const begins = !LATER_PART.test(call) || operation.startsWith('wipe');
      operation = begins ? call : `${operation} ${call}`;
      isNew ||= !followed.has(operation);
      const report = (leak) => found.push({ call: `${set.name}: ${call}`, ...leak });
      if (mayLeak(spec.name, name) && !scenario.startsWith('textbook'))
        report({ kind: 'variable time in a KEM' });
      if (!isFollowed) return instance.exports[name](...args);

      followed.add(operation);
      unseen.delete(name);
      if (begins) follower.beginOperation();
      const { result, leaks } = follower.call(instance, name, ...args);
      for (const leak of leaks) if (!mayLeak(spec.name, name, leak.kind)) report(leak);
      return result;
    });
    await play(kem, 0);
    return isNew;
  }

  for (const set of sets) {
    // An operation that leaks nothing takes one path whatever memory holds, so to follow it once is enough.
    for (const scenario of Object.entries(scenarios(set, 1))) {
      if (await run(set, scenario, false)) await run(set, scenario, true);
    }
  }
  const leaks = found.length > 0 ? describeLeaks(found, await wasmBytes(spec, 'named')) : [];
  return [...new Set(leaks), ...[...unseen].map((name) => `no scenario calls ${name}`)];
}

test('every set is checked, whatever --all says', () => {
  expect(kems.length).toBeGreaterThanOrEqual(40);
});

test.each([...new Set(kems.map(moduleOf))])('$name', async (spec) => {
  const sets = kems.filter((kem) => moduleOf(kem) === spec);
  expect(await check(spec, sets, shippedWasm(sets[0]))).toEqual([]);
});

test.each([
  ['hqc1v51', 'decapsulate', 'result'],
  ['hqc1v51', 'keygen', 'branch'],
  ['mdpc4801', 'textbook_decrypt', 'address'],
  ['goppaMcEliece1024', 'textbook_draw', 'branch'],
  ['goppaMcEliece1024', 'decapsulate', 'branch'],
])('the exceptions stop short of %s, %s, %s', (module, name, kind) => {
  expect(mayLeak(module, name, kind)).toBe(false);
});

test('planted leaks are found, and named', async () => {
  const kem = findKem('mceliece348864f');
  const call = 'void leak_in_every_way(uint32_t, vec128 *); leak_in_every_way(accepted, word);';
  const found = await withMutant(moduleOf(kem), inDecapsulation(call), async (mutant) => {
    const spec = { ...mutant, sources: [...mutant.sources, '../tests/verify/leaks/planted.c'] };
    return check(spec, [kem], await wasmBytes(spec, 'simd'));
  });
  const leaks = [
    'branch in branch',
    'address in load_address',
    'address in store_address',
    'select in vector_select',
    'division in division',
    'branch in bulk_length',
    'length in bulk_length',
    'indirect call in indirect_call',
    'branch in one_secret_in_2_32',
    'branch in through_memory',
    'branch in through_a_lane',
    'branch in left_behind',
    'write to the constants',
  ];
  expect(new Set(found)).toEqual(
    new Set([
      ...leaks.map((leak) => `mceliece348864f: decapsulate(1): ${leak}`),
      'no scenario calls unchecked',
    ]),
  );
});
