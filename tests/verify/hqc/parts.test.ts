// HQC's codes, key sampler and ring product against their definitions, at limits that honest inputs never reach.
import { describe, expect, test } from 'vitest';
import { modules } from '../../../tools/wasm/families/hqc.ts';
import { HQC_SIZES } from '../../../ts/api/hqc/sizes.ts';
import { hex, seeded } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { probe } from '../support/probe.ts';

const times = (a, b) => (b === 0 ? 0 : (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 128 ? 0x11b : 0), b >> 1));
const parity = (x) => (x === 0 ? 0 : (x & 1) ^ parity(x >> 1));
const bitOf = (bytes, i) => (bytes[i >> 3] >> (i & 7)) & 1;
const WORDS = Array.from({ length: 256 }, (_, symbol) =>
  Array.from({ length: 128 }, (_, j) => (symbol >> 7) ^ parity(symbol & 127 & (j ^ 7))),
);

const PARTS = {
  include: ['hqc/factors.h', 'hqc/key_sampler.h', 'hqc/reed_muller.h', 'hqc/reed_solomon.h'],
  buffers: [
    'uint8_t message[HQC_MESSAGE_BYTES]',
    'uint8_t symbols[HQC_SYMBOLS]',
    'reed_solomon code',
    'ring word',
    'hqc_dense dense',
    'hqc_sparse y',
    'uint8_t candidates[3 * HQC_KEY_CANDIDATES]',
    'uint32_t positions[2][HQC_KEY_WEIGHT]',
  ],
  calls: {
    setup_outer: 'reed_solomon_setup(&code)',
    encode_outer: 'reed_solomon_encode(symbols, message, &code)',
    decode_outer: 'reed_solomon_decode(message, symbols, &code)',
    add_inner: 'reed_muller_add(&word, symbols)',
    decode_inner: 'reed_muller_decode(symbols, &word)',
    sample_key: 'hqc_sample_key(positions, candidates)',
    place: 'ring_from_positions(&word, positions[1], HQC_KEY_WEIGHT, 0)',
    multiply: 'prepare_dense(&dense); prepare_sparse(&y, positions[0]); add_key_product(&word, &dense, &y)',
  },
};

/** A module with the firmware's arithmetic. */
const onWords = (spec) => ({
  ...spec,
  sources: ['hqc/key_sampler.c', 'hqc/reed_muller.c', 'hqc/reed_solomon.c', '../firmware/src/hqc/ring.c'],
  defines: { ...spec.defines, ONE_LANE: 1 },
});
const BUILDS = [
  ...modules.map((spec) => [spec.name, 'vectors', spec]),
  ...(ALL ? modules : modules.slice(0, 1)).map((spec) => [spec.name, 'words', onWords(spec)]),
];

describe.each(BUILDS)('%s on %s', async (_name, kind, spec) => {
  const { n, keyWeight, messageBytes, symbols: length, copies } = HQC_SIZES[spec.name];
  const { exports, buffers } = await probe(spec, PARTS);
  if (kind === 'vectors') exports.setup();
  exports.setup_outer();
  const [checks, blockBits] = [length - messageBytes, 128 * copies];
  const random = seeded(spec.name);
  const below = (bound) => Buffer.from(random(4)).readUInt32LE() % bound;
  function choose(count, bound) {
    const chosen = new Set();
    while (chosen.size < count) chosen.add(below(bound));
    return [...chosen];
  }

  test("a Reed-Solomon codeword ends with its message, and is zero at each of the generator's roots", () => {
    buffers.message.set(random(messageBytes));
    exports.encode_outer();
    expect(buffers.symbols.slice(checks)).toEqual(buffers.message.slice());
    for (let i = 0, root = 3; i < checks; i++, root = times(root, 3)) {
      expect(buffers.symbols.reduceRight((sum, symbol) => times(sum, root) ^ symbol)).toBe(0);
    }
  });

  test('Reed-Solomon decoding corrects every number of errors up to its limit', () => {
    for (let errors = 0; errors <= checks / 2; errors++) {
      const runs = [0, length - errors].map((first) => Array.from({ length: errors }, (_, i) => first + i));
      for (const places of [...runs, ...Array.from({ length: 300 }, () => choose(errors, length))]) {
        const message = random(messageBytes);
        buffers.message.set(message);
        exports.encode_outer();
        for (const place of places) buffers.symbols[place] ^= 1 + below(255);
        buffers.message.fill(0);
        exports.decode_outer();
        expect(hex(buffers.message), `errors at ${places}`).toBe(hex(message));
      }
    }
  });

  test('Reed-Muller blocks are as defined, and every symbol survives a quarter of its bits less one', () => {
    for (let first = 0; first < 256; first += length) {
      const sent = Uint8Array.from({ length }, (_, i) => first + i);
      buffers.symbols.set(sent);
      buffers.word.fill(0);
      exports.add_inner();
      for (const [i, symbol] of sent.entries()) {
        const block = Array.from({ length: blockBits }, (_, j) => bitOf(buffers.word, i * blockBits + j));
        expect(block.join('')).toBe(WORDS[symbol].join('').repeat(copies));
        for (const j of choose(blockBits / 4 - 1, blockBits))
          buffers.word[(i * blockBits + j) >> 3] ^= 1 << (j & 7);
      }
      buffers.symbols.fill(0);
      exports.decode_inner();
      expect(hex(buffers.symbols)).toBe(hex(sent));
    }
  });

  test('Reed-Muller decoding of noise finds the nearest word, and the first of equals', () => {
    const order = [...WORDS.keys()].sort((a, b) => (a & 127) - (b & 127));
    let ties = 0;
    for (let trial = 0; trial < 3; trial++) {
      buffers.word.set(random(buffers.word.length));
      exports.decode_inner();
      for (let i = 0; i < length; i++) {
        const block = Array.from({ length: blockBits }, (_, j) => bitOf(buffers.word, i * blockBits + j));
        const distances = order.map(
          (symbol) => block.filter((bit, j) => bit !== WORDS[symbol][j % 128]).length,
        );
        const nearest = order.filter((_, rank) => distances[rank] === Math.min(...distances));
        expect(buffers.symbols[i]).toBe(nearest[0]);
        ties += nearest.length - 1;
      }
    }
    expect(ties).toBeGreaterThan(0);
  });

  test('the key sampler drops what the specification drops, up to 64 times', () => {
    const bound = n * Math.floor(2 ** 24 / n);
    const count = buffers.candidates.length / 3;
    let mostDropped = 0;
    for (let trial = 0; trial < 600; trial++) {
      const values = choose(count, n).map((position) => position + n * below(bound / n));
      for (const i of choose(trial % 65, trial % 3 ? 2 * keyWeight : keyWeight)) {
        const repeat = (values[below(i || 1)] % n) + n * below(bound / n);
        values[i] = (trial % 2 ? [bound, 2 ** 24 - 1] : [bound, bound - 1, 0, n, repeat, repeat])[
          below(trial % 2 ? 2 : 6)
        ];
      }
      const left = values.values();
      const expected = [new Set(), new Set()];
      for (const kept of expected) {
        while (kept.size < keyWeight) {
          const { value } = left.next();
          if (value < bound) kept.add(value % n);
        }
      }
      mostDropped = Math.max(mostDropped, 64 - [...left].length);
      buffers.candidates.set(values.flatMap((value) => [value, value >> 8, value >> 16]));
      exports.sample_key();
      const found = new Uint32Array(buffers.positions.slice().buffer);
      expect(found.join()).toBe(expected.flatMap((kept) => [...kept]).join());
    }
    expect(mostDropped).toBe(64);
  });

  test('x + h y is right for positions at the ends, side by side, and a whole number of strides apart', () => {
    const size = BigInt(n);
    const toNumber = (bytes) => BigInt(`0x${hex(bytes.slice().reverse())}`);
    const spaced = (first, gap) => Array.from({ length: keyWeight }, (_, i) => first + gap * i);
    const lists = [1, 32, 126, 127, 128, 254, 255].flatMap((gap) => [
      ...[0, 1, 127].map((first) => spaced(first, gap)),
      ...[1, 127, 128].map((first) => spaced(n - first, -gap)),
    ]);
    for (const y of [...lists, ...Array.from({ length: 20 }, () => choose(keyWeight, n))]) {
      const x = lists[below(lists.length)];
      buffers.dense.set(random(buffers.dense.length));
      for (let i = n; i < 8 * buffers.dense.length; i++) buffers.dense[i >> 3] &= ~(1 << (i & 7));
      buffers.positions.set(new Uint8Array(Uint32Array.from([...y, ...x]).buffer));
      const h = toNumber(buffers.dense);
      exports.place();
      exports.multiply();
      const sum = y.reduce((total, p, i) => total ^ (h << BigInt(p)) ^ (1n << BigInt(x[i])), 0n);
      expect(toNumber(buffers.word) === (BigInt.asUintN(n, sum) ^ (sum >> size)), `y = ${y}`).toBe(true);
    }
  });
});
