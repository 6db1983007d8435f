// What the shipped exports do not show, on builds that are changed or extended to show it.
import { describe, expect, test } from 'vitest';
import { wasmBytes } from '../../../tools/wasm/compile.ts';
import { mcElieceModule, niederreiterModule, TOY_SIZE } from '../../../tools/wasm/families/goppa.ts';
import { mcEliece, niederreiter } from '../../../ts/api/goppa/scheme.ts';
import { GOPPA_SIZES } from '../../../ts/api/goppa/sizes.ts';
import { range } from '../../classic/model.ts';
import { testAgainstModel } from '../../goppa/against-model.ts';
import { onesOf, toBytes, toWord, wordWith } from '../../goppa/code-model.ts';
import { model } from '../../goppa/model.ts';
import { PRESENT_VECTORS } from '../../goppa/present-model.ts';
import { expectError, flip, hex, seeded, seedFor } from '../../support/bytes.ts';
import { select } from '../../support/cases.ts';
import { moduleOf, onBuild, verifiedKems } from '../../support/kems.ts';
import { mutantWasm } from '../leaks/mutant.ts';
import { probe } from '../support/probe.ts';

const goppaKems = select(verifiedKems, ({ name }) => name.startsWith('goppa'));

const toys = [
  mcEliece(new WebAssembly.Module(await wasmBytes(mcElieceModule(TOY_SIZE), 'simd')), TOY_SIZE),
  niederreiter(new WebAssembly.Module(await wasmBytes(niederreiterModule(TOY_SIZE), 'simd')), TOY_SIZE),
];
describe.each(toys)('$name', testAgainstModel);

const SCRAMBLER = {
  include: ['goppa/textbook/mceliece/keygen.c', 'goppa/textbook/mceliece/present.h'],
  buffers: ['uint64_t block'],
  // Both take their key from `seed`.
  calls: {
    'present(lane)': `static present_schedule schedule;
      _Alignas(16) uint64_t blocks[2 * PRESENT_BATCH] = {0};
      blocks[lane] = block;
      present_expand(&schedule, state.seed);
      present_encrypt((vec128 *)blocks, &schedule);
      block = blocks[lane]`,
    is_invertible: `copy_bytes(secret_key.scrambler_seed, state.seed, SCRAMBLER_SEED_BYTES);
      state.succeeded = ~0U;
      for (uint32_t step = STEP_SCRAMBLER_PANELS; step < STEP_SCRAMBLE; step++) {
        if (!kem_keygen(step, 0)) return 0;
      }
      return 1`,
  },
};

describe('the scrambler at n = 2048', async () => {
  const { exports, buffers } = await probe(mcElieceModule(GOPPA_SIZES[2048]), SCRAMBLER);

  test.each([0, 77, 127])('PRESENT gives the published vectors in lane %d', (lane) => {
    for (const [key, block, result] of PRESENT_VECTORS) {
      buffers.seed.set(toBytes(key, 256));
      buffers.block.set(toBytes(block, 64));
      exports.present(lane);
      expect(toWord(buffers.block)).toBe(result);
    }
  });

  test('of the keys 0 to 19, four give an invertible matrix', () => {
    const isInvertible = (key) => {
      buffers.seed.set(toBytes(BigInt(key), 256));
      return exports.is_invertible();
    };
    expect(range(20).filter(isInvertible)).toEqual([2, 8, 9, 17]);
  });
});

const mcElieces = select(goppaKems, ({ name }) => name.includes('McEliece'));
test.each(mcElieces)("$name: Patterson's decoder corrects every weight up to t", async (reference) => {
  const lenient = ['goppa/textbook/mceliece/decrypt.c', '!= GOPPA_T) return 0;', '< 0) return 0;'];
  const kem = onBuild(reference, await mutantWasm(moduleOf(reference), lenient));
  const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'weights'));
  const { t, k, attempt, keyed, drawErrors } = model(kem.name);
  const { encryptWith, support } = keyed(attempt(secretKey.slice(0, 32)), publicKey);
  const message = toBytes(BigInt.asUintN(k, toWord(seeded('message')(k))), k);
  for (const weight of range(t + 3)) {
    for (const first of [[], [Math.max(support.indexOf(0), 0)]]) {
      const random = seeded(weight);
      const positions = new Set([...first, ...onesOf(drawErrors(random)), ...onesOf(drawErrors(random))]);
      const cipherText = encryptWith(message, wordWith([...positions].slice(0, weight)));
      const decrypt = () => kem.textbook.decrypt(cipherText, secretKey);
      if (weight <= t) expect(hex(decrypt())).toBe(hex(message));
      else expectError(decrypt, 'ERR_DECODING');
    }
  }
});

test.each(goppaKems)('$name: the SIMD and scalar builds agree on thousands of cases', async (simd) => {
  const scalar = onBuild(simd, await wasmBytes(moduleOf(simd), 'scalar'));
  const { publicKey, secretKey } = simd.keygen(seedFor(simd, 'thousands'));
  const [ours, theirs] = [simd, scalar].map((kem) => {
    const [sender, receiver] = [kem.loadPublicKey(publicKey), kem.loadSecretKey(secretKey)];
    return range(2000).map((i) => {
      const { cipherText, sharedSecret } = sender.encapsulate({ random: seeded(i) });
      if (i % 2 === 1) return hex(receiver.decapsulate(flip(cipherText, 8 * ((i >> 1) % cipherText.length))));
      expect(hex(receiver.decapsulate(cipherText))).toBe(hex(sharedSecret));
      return hex(sharedSecret);
    });
  });
  expect(ours.filter((secret, i) => secret !== theirs[i])).toEqual([]);
  expect(new Set(ours).size).toBe(2000);
});
