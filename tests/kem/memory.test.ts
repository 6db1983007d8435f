import { afterEach, describe, expect, test, vi } from 'vitest';
import { KemInstance } from '../../ts/runtime/kem-instance.ts';
import { expectError, seeded, seedFor } from '../support/bytes.ts';
import { findKem, kems, onBuild, schemeOf, shippedWasm, smallKems } from '../support/kems.ts';
import { findResidue } from '../support/memory-scan.ts';

const isZero = (bytes) => bytes.every((byte) => byte === 0);
afterEach(() => vi.restoreAllMocks());

describe.each(smallKems)('$name', (kem) => {
  const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'memory'));
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random: seeded('memory') });

  test('no operation or error leaves anything of a secret in the module', async () => {
    expect(await findResidue(kem, shippedWasm(kem))).toEqual([]);
  });

  test('destroy zeroes the only copy of a loaded secret key', () => {
    const slice = vi.spyOn(schemeOf(kem).module.shared().buffers.loaded_secret_key, 'slice');
    const key = kem.loadSecretKey(secretKey);
    const [{ value: copy }] = slice.mock.results;
    expect(isZero(copy)).toBe(false);
    key.destroy();
    expect(isZero(copy)).toBe(true);
  });

  test.each(['keygen', 'draw', 'load_secret_key', 'decapsulate'])(
    'a trap in %s discards the instance',
    async (name) => {
      const instances = [];
      class Trapping extends KemInstance {
        constructor(module) {
          super(module);
          const { exports } = this;
          // The first instance does its work, and then traps.
          const trap = (...args) => exports[name](...args) + trapOnce();
          if (instances.push(this) === 1) this.exports = { ...exports, [name]: trap };
        }
      }
      const broken = onBuild(kem, shippedWasm(kem), Trapping);
      const use = () =>
        broken.decapsulate(
          broken.encapsulate(publicKey, { random: seeded('memory') }).cipherText,
          broken.keygen(seedFor(kem, 'memory')).secretKey,
        );
      expectError(use, 'ERR_INTERNAL', /unreachable/);
      expect(isZero(instances[0].memory)).toBe(true);
      expect(use()).toEqual(sharedSecret);
      expect(broken.loadSecretKey(secretKey).decapsulate(cipherText)).toEqual(sharedSecret);
      expect(instances).toHaveLength(2);
    },
  );
});

test.each(kems)('$name leaves a canary at the end of its stack intact', (reference) => {
  const CANARY = new Uint8Array(256).fill(0xc5);
  const found = [];
  class Guarded extends KemInstance {
    constructor(module) {
      super(module);
      this.stack.set(CANARY);
    }
    wipe(level) {
      found.push(this.stack.slice(0, CANARY.length));
      super.wipe(level);
      this.stack.set(CANARY);
    }
  }
  const kem = onBuild(reference, shippedWasm(reference), Guarded);
  const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'canary'));
  kem.decapsulate(kem.encapsulate(publicKey).cipherText, secretKey);
  expect(new Set(found.map(String))).toEqual(new Set([String(CANARY)]));
});

/** Calls a module whose one function is `unreachable`. */
function trapOnce() {
  const module = Buffer.from('0061736d0100000001040160000003020100070501016600000a05010300000b', 'hex');
  new WebAssembly.Instance(new WebAssembly.Module(module)).exports.f();
}

test.each(smallKems)("$name draws each key's seed by itself, and not from the pool", async (kem) => {
  const draw = vi.spyOn(crypto, 'getRandomValues');
  kem.keygen();
  await kem.keygenAsync();
  expect(draw.mock.calls.map(([bytes]) => [bytes.length, isZero(bytes)])).toEqual(
    Array(2).fill([kem.lengths.seed, true]),
  );
});

test('random bytes leave the pool as they are used', () => {
  const kem = findKem('mceliece348864f');
  const { publicKey } = kem.keygen();
  const refill = vi.spyOn(crypto, 'getRandomValues');
  while (refill.mock.calls.length === 0) kem.encapsulate(publicKey);
  const [[pool]] = refill.mock.calls;
  expect([isZero(pool.subarray(0, 256)), isZero(pool.subarray(-256))]).toEqual([true, false]);
});
