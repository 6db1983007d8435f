// The SIMD build against the scalar build, and the scalar build against the model.
import { describe, expect, test } from 'vitest';
import { wasmBytes } from '../../tools/wasm/compile.ts';
import { testAgainstModel } from '../classic/against-model.ts';
import { flip, hex, seeded, seedFor, sha256 } from '../support/bytes.ts';
import { moduleOf, onBuild, smallKems, verifiedKems } from '../support/kems.ts';
import { toText } from './support/wat.ts';

const builds = new Map();
for (const spec of new Set(verifiedKems.map(moduleOf))) builds.set(spec, await wasmBytes(spec, 'scalar'));

describe.each(verifiedKems)('$name', (simd) => {
  const wasm = builds.get(moduleOf(simd));
  const scalar = onBuild(simd, wasm);

  test('the scalar build has no vector instruction', () => {
    expect(toText(wasm)).not.toMatch(/^\s+v128\./m);
  });

  test('both builds agree on seeded keys, ciphertexts and rejections', () => {
    const rounds = simd.security.reusableKeys && !simd.textbook ? 250 : 10;
    for (let key = 0; key < 4; key++) {
      const { publicKey, secretKey } = simd.keygen(seedFor(simd, key));
      // The scalar build needs seconds for a large key.
      if (key === 0 || smallKems.includes(simd)) {
        expect(Object.values(scalar.keygen(seedFor(simd, key))).map(sha256)).toEqual(
          [publicKey, secretKey].map(sha256),
        );
      }
      for (let i = 0; i < rounds; i++) {
        const sent = simd.encapsulate(publicKey, { random: seeded(`${key} ${i}`) });
        expect(scalar.encapsulate(publicKey, { random: seeded(`${key} ${i}`) })).toEqual(sent);
        expect(hex(scalar.decapsulate(sent.cipherText, secretKey))).toBe(hex(sent.sharedSecret));
        // Bit 0 of a byte is never padding. The first rounds walk back from the last byte.
        const { length } = sent.cipherText;
        const damaged = flip(
          sent.cipherText,
          8 * (length - 1 - (((key * rounds + i) * Math.ceil(length / (4 * rounds))) % length)),
        );
        expect(hex(scalar.decapsulate(damaged, secretKey))).toBe(hex(simd.decapsulate(damaged, secretKey)));
      }
    }
  });

  if (simd.name.startsWith('mceliece')) describe('scalar', () => testAgainstModel(scalar));
});
