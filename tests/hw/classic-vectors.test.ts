// Other implementations' outputs, restarts and rejections included. The files are not part of this repository.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { mceliece348864pc as kem } from '../../ts/api/classic/sets.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { fromHex, hex, sha256 } from '../support/bytes.ts';
import { CORES, endings } from './classic-support.ts';

const path = new URL('../../../shared/classic-mceliece/vectors/mceliece348864pc.json', import.meta.url);
if (!existsSync(path)) test.skip('outside vectors: ../shared/classic-mceliece/vectors is absent', () => {});

const PHASE_OF = { fieldOrdering: 'support', matGen: 'check' };

describe.each(existsSync(path) ? CORES : [])('%s', async (name) => {
  const file = JSON.parse(readFileSync(path, 'utf8'));
  const named = (list) => list.map((item) => ({ name: `record ${item.count}`, ...item }));
  const keys = new Map();
  const keysOf = (delta) => keys.get(delta) ?? keys.set(delta, kem.keygen(fromHex(delta))).get(delta);
  const core = await loadCore(name);

  // The lightweight core takes ten times as long. It makes record 0's key in classic.test.ts.
  test.each(name.endsWith('fast') ? named([...file.vectors, ...file.keygen]) : [])(
    'keygen: $name',
    ({ delta, failedAttempts, pkSha256, skSha256 }) => {
      const result = core.run('keygen', { seed: fromHex(delta) });
      const { publicKey, secretKey } = result.output;
      expect(endings(result)).toEqual([...failedAttempts.map((step) => PHASE_OF[step]), 'finish']);
      expect(sha256(publicKey)).toBe(pkSha256);
      // The digest is of a whole key, so the library adds the control bits and s.
      const rest = keysOf(delta).secretKey.subarray(secretKey.length);
      expect(sha256(Buffer.concat([secretKey, rest]))).toBe(skSha256);
    },
    120_000,
  );

  test.each(named([...file.vectors, ...file.encap]))(
    'encapsulate: $name',
    ({ delta, encapRandom, ct, ss }) => {
      const draws = encapRandom.map(fromHex);
      const input = { publicKey: keysOf(delta).publicKey, random: () => draws.shift() };
      const { output, attempts } = core.run('encapsulate', input);
      expect([hex(output.cipherText), hex(output.sharedSecret), attempts]).toEqual([
        ct,
        ss,
        encapRandom.length,
      ]);
    },
  );

  const counts = new Map();
  test.each(named([...file.vectors, ...file.decap]))('decapsulate: $name', ({ delta, ct, ss }) => {
    const input = { cipherText: fromHex(ct), secretKey: keysOf(delta).secretKey };
    const { output, cycles, phases } = core.run('decapsulate', input);
    expect(hex(output)).toBe(ss);
    // A new key starts with its expansion, and a kept one with the syndrome.
    expect(cycles).toBe(counts.get(phases[0].name) ?? cycles);
    counts.set(phases[0].name, cycles);
  });
});
