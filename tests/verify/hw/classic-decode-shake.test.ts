import { describe, expect, test } from 'vitest';
import { hex, seeded, shake256 } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { bench } from './bench.ts';

/** Hashes a message. `isReady` says in which cycles the other side of each stream is. */
function hash(block, message, words, isReady = () => true) {
  block.set({ start_i: 1, in_valid_i: 0 });
  block.tick();
  const output = [];
  let [sent, cycles] = [0, 0];
  for (; output.length < words && cycles < 20_000; cycles++) {
    const ready = isReady(cycles);
    const valid = ready && sent < message.length;
    const data = {
      in_data_i: valid ? message[sent] : 0xa5,
      in_last_i: !valid || sent === message.length - 1,
    };
    block.set({ start_i: 0, in_valid_i: valid, out_ready_i: ready, ...data });
    if (valid && block.get('in_ready_o')) sent++;
    if (ready && block.get('out_valid_o')) output.push(Number(block.get('out_data_o')));
    block.tick();
  }
  return { digest: hex(Uint32Array.from(output).buffer), cycles };
}

describe.each(ALL ? [8, 16, 32] : [16, 32])('SHAKE256 on %i slices', (Slices) => {
  const random = seeded(`shake ${Slices}`);

  // Each hash starts in the middle of the one before, and the first from junk.
  test("gives Node's digests, at each place that padding can fall and with stalls on both sides", async () => {
    const block = await bench('shake256', { Slices });
    for (const length of [1, 2, 3, 4, 33, 133, 134, 135, 136, 137, 271, 272, 273, 565]) {
      const [message, stalls] = [random(length), random(1009)];
      const expected = hex(shake256(4 * 75, message));
      expect(hash(block, message, 75).digest).toBe(expected);
      expect(hash(block, message, 75, (cycle) => stalls[cycle % 1009] < 40).digest).toBe(expected);
    }
  });

  test('squeezes a block in the time of one permutation', async () => {
    const block = await bench('shake256', { Slices });
    const [two, three] = [2, 3].map((blocks) => hash(block, random(33), 34 * blocks).cycles);
    expect(three - two).toBe((24 * 64) / Slices);
  });
});
