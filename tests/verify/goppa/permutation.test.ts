// The shuffle and the control bits against their definitions, where random keys hardly go.
import { describe, expect, test } from 'vitest';
import { controlBits, range } from '../../classic/model.ts';
import { seeded } from '../../support/bytes.ts';
import { probe } from '../support/probe.ts';

const PARTS = {
  include: ['goppa/code.h', 'goppa/control_bits.h'],
  buffers: ['u32x4 words[GOPPA_Q / 4]', 'u32x4 order[GOPPA_Q / 4]', 'benes_network network'],
  calls: {
    shuffle: 'return goppa_shuffle(order, words) & 1',
    control_bits: `static control_bits_state state;
      for (unsigned depth = 0; depth < GOPPA_M; depth++) control_bits_step(&network, &state, order, depth)`,
  },
};

// At m = 8 every sort carries two arrays, and at 12 the first depths take two sorts.
describe.each([
  { GOPPA_M: 8, GOPPA_N: 128, GOPPA_T: 4 },
  { GOPPA_M: 12, GOPPA_N: 3488, GOPPA_T: 64 },
])('m = $GOPPA_M', async (defines) => {
  const sources = ['common/sort.c', 'goppa/code.c', 'goppa/control_bits.c', 'goppa/gf.c'];
  const { exports, buffers } = await probe({ sources, defines, stackBytes: 4096 }, PARTS);
  const q = 2 ** defines.GOPPA_M;
  const [words, order] = [buffers.words, buffers.order].map(
    (b) => new Uint32Array(b.buffer, b.byteOffset, q),
  );
  const random = new Uint32Array(Uint8Array.from(seeded('shuffle')(4 * q)).buffer);
  const sorted = range(q).sort((i, j) => random[i] - random[j]);
  const pairs = sorted.filter((i) => i < q / 2);

  test('the shuffle sorts', () => {
    words.set(random);
    expect([exports.shuffle(), order.join()]).toEqual([1, sorted.join()]);
  });

  test('the shuffle finds a repeat at either end, and on both sides of where a lane ends', () => {
    for (const rank of [
      1,
      q - 1,
      ...[1, 2, 3].flatMap((lane) => [-1, 0, 1].map((i) => (lane * q) / 4 + i)),
    ]) {
      words.set(random);
      words[sorted[rank]] = random[sorted[rank - 1]];
      expect(exports.shuffle(), `rank ${rank}`).toBe(0);
    }
  });

  // A rotation by 1 joins all pairs into the longest cycles that there can be.
  test.each([
    ['the identity', (i) => i],
    ['the reversal', (i) => q - 1 - i],
    ...[1, 2, 4, 8, q / 4].map((by) => [`a rotation by ${by}`, (i) => (i + by) % q]),
    ['a longest cycle in random order', (i) => 2 * pairs[((i + 1) % q) >> 1] + ((i + 1) % 2)],
    ['a random permutation', (i) => sorted[i]],
  ])('the control bits of %s', (_, image) => {
    order.set(range(q).map(image));
    exports.control_bits();
    const bits = range(8 * buffers.network.length).map((i) => (buffers.network[i >> 3] >> (i % 8)) & 1);
    expect(bits.join('')).toBe(controlBits([...order]).join(''));
  });
});
