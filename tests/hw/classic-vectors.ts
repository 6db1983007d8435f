// Other implementations' outputs, restarts and rejections included. The files are not part of this repository.
import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { expectError, fromHex, hex, sha256 } from '../support/bytes.ts';
import { endings } from './classic-support.ts';

const PHASE_OF = { fieldOrdering: 'support', matGen: 'check' };

const named = (...lists) => lists.flat().map((item) => ({ name: `record ${item.count}`, ...item }));

/**
 * Declares the tests that hold a joint design to the vectors of `kem`. `keys` limits how many it generates:
 * those with the fewest restarts go first, and those with none last.
 */
export function testAgainstVectors(kem, loadCore, keys = Number.POSITIVE_INFINITY) {
  const path = new URL(`../../../shared/classic-mceliece/vectors/${kem.name}.json`, import.meta.url);
  if (!existsSync(path)) {
    test.skip('outside vectors: ../shared/classic-mceliece/vectors is absent', () => {});
    return;
  }
  const file = JSON.parse(readFileSync(path, 'utf8'));
  const pairs = new Map();
  const keysOf = (delta) => pairs.get(delta) ?? pairs.set(delta, kem.keygen(fromHex(delta))).get(delta);
  let core = null;
  beforeAll(async () => {
    core = await loadCore();
  });

  const rank = (item) => item.failedAttempts.length || Number.MAX_VALUE;
  const seeds = named(file.vectors, file.keygen).sort((a, b) => rank(a) - rank(b));
  test.each(seeds.slice(0, keys))('keygen: $name', ({ delta, failedAttempts, pkSha256, skSha256 }) => {
    const result = core.run('keygen', { seed: fromHex(delta) });
    const { publicKey, secretKey } = result.output;
    expect(endings(result)).toEqual([...failedAttempts.map((step) => PHASE_OF[step]), 'finish']);
    expect(sha256(publicKey)).toBe(pkSha256);
    // The digest is of a whole key, so the library adds the control bits and s.
    const rest = keysOf(delta).secretKey.subarray(40 + 2 * file.params.t);
    expect(sha256(Buffer.concat([secretKey, rest]))).toBe(skSha256);
  });

  test.each(named(file.vectors, file.encap))(
    'encapsulate: $name',
    ({ delta, encapRandom, pkXor, ct, ss }) => {
      const publicKey = keysOf(delta).publicKey.slice();
      const draws = encapRandom?.map(fromHex);
      const encapsulate = () => core.run('encapsulate', { publicKey, random: () => draws.shift() });
      if (pkXor) {
        publicKey[pkXor.offset] ^= pkXor.mask;
        return expectError(encapsulate, 'ERR_PUBLIC_KEY', /padding/);
      }
      const { output, attempts } = encapsulate();
      expect([hex(output.cipherText), hex(output.sharedSecret), attempts]).toEqual([
        ct,
        ss,
        encapRandom.length,
      ]);
    },
  );

  const counts = new Map();
  test.each(named(file.vectors, file.decap))('decapsulate: $name', ({ delta, ct, ss, result }) => {
    const input = { cipherText: fromHex(ct), secretKey: keysOf(delta).secretKey };
    const decapsulate = () => core.run('decapsulate', input);
    if (result === 'invalid') return expectError(decapsulate, 'ERR_CIPHERTEXT', /padding/);
    const { output, cycles, phases } = decapsulate();
    expect(hex(output)).toBe(ss);
    // A new key starts with its expansion, and a kept one with the syndrome.
    expect(cycles).toBe(counts.get(phases[0].name) ?? cycles);
    counts.set(phases[0].name, cycles);
  });
}
