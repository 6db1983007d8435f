import { describe, expect, test } from 'vitest';
import { buildTrials } from '../../../tools/mdpc-failures/trials.ts';
import { wasmBytes } from '../../../tools/wasm/compile.ts';
import { paperModule } from '../../../tools/wasm/families/mdpc.ts';
import { mdpcMcEliece, mdpcNiederreiter } from '../../../ts/api/mdpc/paper.ts';
import { KemInstance } from '../../../ts/runtime/kem-instance.ts';
import { WasmModule } from '../../../ts/runtime/module.ts';
import { decryptOrNot, testAgainstModel, withErrors } from '../../mdpc/against-model.ts';
import { paperModel } from '../../mdpc/model.ts';
import { constantsOf, hybridSets, paperSets } from '../../mdpc/sets.ts';
import { expectError, seeded, seedFor, shake256 } from '../../support/bytes.ts';
import { select } from '../../support/cases.ts';
import { moduleOf, onBuild, verifiedKems } from '../../support/kems.ts';

const isVerified = ({ kem }) => verifiedKems.includes(kem);

describe.each(select(paperSets, isVerified))('$name', (set) => {
  const { kem: shipped } = set;

  describe('as scalar code', async () => {
    testAgainstModel({ ...set, kem: onBuild(shipped, await wasmBytes(moduleOf(shipped), 'scalar')) });
  });
});

test.each(select(hybridSets, isVerified))('the failure campaign decides as $name does', async (set) => {
  const { kem, model } = set;
  const { r, d, t } = model;
  const run = await buildTrials(r);
  const outcomes = new Set();
  for (const span of [r, Math.floor(r / 3), Math.floor(r / 4)]) {
    for (const [i, passes] of (await run(0, r < 5000 ? 60 : 12, span)).entries()) {
      const random = shake256(8 * d + 4 * t, new Uint8Array(BigUint64Array.of(BigInt(i)).buffer));
      const [h, errors] = [model.sampleCode(random, span), model.sampleErrors(random.subarray(8 * d))];
      const { publicKey, secretKey } = model.keysOf(h, new Uint8Array(32));
      const message = decryptOrNot(kem, withErrors(set, publicKey, errors), secretKey);
      expect(message).toEqual(passes > 0 ? model.packPair(errors) : undefined);
      if (passes > 0) expect(model.decode(model.syndrome(errors, h), h).weights).toHaveLength(passes + 1);
      outcomes.add(passes > 0);
    }
  }
  expect(outcomes.size).toBe(2);
});

// x^127 - 1 has 18 factors of degree 7, so about one h1 in eight has no inverse.
describe('at a toy size', async () => {
  const toy = { r: 127, d: 7, t: 3, slope: 0, offset: 0, bonus: 1, passes: 4, id: 0, hashBits: 256 };
  const wasm = await wasmBytes(paperModule('toy', toy, constantsOf(toy)), 'simd');
  const module = new WasmModule('toy', new WebAssembly.Module(wasm), KemInstance);
  const model = paperModel(toy);
  const kems = { McEliece: mdpcMcEliece(module, toy), Niederreiter: mdpcNiederreiter(module, toy) };

  test.each(Object.entries(kems))(
    '%s agrees with the model, through retries and failures',
    async (kind, kem) => {
      const seen = new Set();
      for (let i = 0; i < 200; i++) {
        const seed = seedFor(kem, i);
        const keys = await kem.keygenAsync({
          seed,
          onProgress: ({ attempt }) => attempt > 1 && seen.add('a retry'),
        });
        expect(keys).toEqual(model.keygen(seed));
        const sent = kem.encapsulate(keys.publicKey, { random: seeded(i) });
        expect(sent).toEqual(model[kind].encapsulate(keys.publicKey, seeded(i)));
        expect(kem.decapsulate(sent.cipherText, keys.secretKey)).toEqual(
          model[kind].decapsulate(sent.cipherText, keys),
        );
        seen.add(decryptOrNot(kem, sent.cipherText, keys.secretKey) ? 'a success' : 'a failure');
      }
      expect(seen).toEqual(new Set(['a retry', 'a success', 'a failure']));
    },
  );

  test('a secret key whose h1 has no inverse has no public key', () => {
    const candidates = Array.from({ length: 50 }, (_, i) => model.sampleCode(seeded(i)(8 * toy.d)));
    const secretKey = model.encodeKey(
      candidates.find((h) => !model.invert(h[1])),
      new Uint8Array(32),
    );
    expectError(() => kems.McEliece.getPublicKey(secretKey), 'ERR_SECRET_KEY', /has no public key/);
  });
});
