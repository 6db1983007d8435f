import { describe, expect, test } from 'vitest';
import { bikeVectors, corrupted } from '../../mdpc/bike-vectors.ts';
import { bikeSets } from '../../mdpc/sets.ts';
import { flip, fromHex, hex, seeded } from '../../support/bytes.ts';
import { select } from '../../support/cases.ts';
import { moduleOf, verifiedKems } from '../../support/kems.ts';
import { askBouncyCastle } from '../support/bouncy-castle.ts';
import { probe } from '../support/probe.ts';

// It cuts the shared secret to the level's strength.
test.each(bikeSets.map((set, i) => ({ ...set, bits: [128, 192, 256][i] })))(
  '$name and Bouncy Castle give the same keys, ciphertexts, secrets and rejections',
  async ({ name, kem, bits }) => {
    const random = seeded(name);
    const cut = (secret) => secret.subarray(0, bits / 8);
    const cases = Array.from({ length: 5 }, (_, i) => {
      const [seed, m] = [random(64), random(32)];
      const { publicKey, secretKey } = kem.keygen(seed);
      const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random: () => m });
      const received = [cipherText, flip(cipherText, i), flip(cipherText, 8 * cipherText.length - 1 - i)];
      return [
        ['keygen', [seed], [publicKey, secretKey]],
        ['encapsulate', [publicKey, m], [cipherText, cut(sharedSecret)]],
        ...received.map((bytes) => [
          'decapsulate',
          [bytes, secretKey],
          [cut(kem.decapsulate(bytes, secretKey))],
        ]),
      ];
    }).flat();
    const requests = cases.map(([operation, inputs]) => [operation, `bike${bits}`, ...inputs]);
    const replies = await askBouncyCastle(new URL('bike.java', import.meta.url), requests);
    expect(replies).toEqual(cases.map(([, , outputs]) => outputs.map(hex)));
  },
);

/** `trace` gives, before each step, the weights of the syndrome and of the estimate, and the threshold. */
const DECODER = {
  include: ['mdpc/bike/decode.h', 'mdpc/module.h'],
  buffers: ['uint32_t trace[3][BIKE_STEPS]'],
  calls: {
    'threshold(weight)': 'return bike_threshold(weight)',
    trace: `
      bike_decoder decoder = {0};
      mdpc_decoding *decoding = &decoder.decoding;
      ring c0;
      kem_load_secret_key();
      ring_unpack(&c0, kem_buffer_cipher_text()->address);
      ring_multiply(&decoding->syndrome, &c0, &loaded_secret_key.code.values[0]);
      for (size_t step = 0; step < BIKE_STEPS; step++) {
        trace[0][step] = ring_weight(&decoding->syndrome);
        trace[1][step] = ring_weight(&decoding->errors.block[0]) + ring_weight(&decoding->errors.block[1]);
        trace[2][step] = bike_threshold(trace[0][step]);
        bike_decode_step(&decoder, &loaded_secret_key.code, step);
      }`,
  },
};

describe.each(select(bikeSets, ({ kem }) => verifiedKems.includes(kem)))(
  'the decoder of $name',
  async (set) => {
    const { name, kem, model } = set;
    const { exports, buffers } = await probe(moduleOf(kem), DECODER);
    exports.setup();

    function trace(cipherText, secretKey) {
      buffers.cipher_text.set(cipherText);
      buffers.secret_key.set(secretKey);
      exports.trace();
      const words = [...new Uint32Array(buffers.trace.slice().buffer)];
      const [syndrome_weights, estimate_weights, all] = [0, 7, 14].map((at) => words.slice(at, at + 7));
      return { syndrome_weights, estimate_weights, thresholds: all.toSpliced(1, 2) };
    }

    test('has the right threshold at every weight', () => {
      const weights = [...Array(model.r + 1).keys()];
      expect(weights.map((weight) => exports.threshold(weight))).toEqual(weights.map(model.threshold));
    });

    test('takes the steps of the model, with and without too many errors', () => {
      const { publicKey, secretKey } = kem.keygen(seeded('trace')(64));
      const { cipherText } = kem.encapsulate(publicKey, { random: seeded('trace') });
      for (const extra of [0, 20, 60]) {
        const received = Array.from({ length: extra }, (_, i) => 97 * i).reduce(flip, cipherText);
        expect(trace(received, secretKey)).toEqual(model.decode(received, secretKey).trace);
      }
    });

    test.each(bikeVectors(name))('takes the steps of liboqs on vector %#', (vector) => {
      const { publicKey, secretKey } = kem.keygen(fromHex(vector.keygen_random));
      const { cipherText } = kem.encapsulate(publicKey, { random: () => fromHex(vector.encaps_random) });
      const traced = corrupted(vector, cipherText).filter((entry) => entry.decoder_trace);
      expect(traced).toHaveLength(2);
      for (const { bytes, decoder_trace } of traced) expect(trace(bytes, secretKey)).toEqual(decoder_trace);
    });
  },
);
