// The blocks of Classic McEliece's key generation, on inputs that no seed is known to give.
import { describe, expect, test } from 'vitest';
import { field, range } from '../../classic/model.ts';
import { seeded } from '../../support/bytes.ts';
import { bench } from './bench.ts';

function pulse(block, input) {
  block.set({ [input]: 1 });
  block.tick();
  block.set({ [input]: 0 });
}

describe('the field ordering', () => {
  const reverse = (index) => Number.parseInt([...index.toString(2).padStart(9, '0')].reverse().join(''), 2);
  const random = Array.from(new Uint32Array(seeded('ordering')(4 * 512).buffer));
  const withRepeat = (key) => random.with(7, key).with(300, key);

  function order(block, keys) {
    pulse(block, 'start_i');
    let cycles = 0;
    for (let sent = 0; !block.get('sorted_o') && cycles < 10_000; cycles++) {
      block.set({ key_valid_i: sent < keys.length && cycles % 5 > 0, key_i: keys[sent] ?? 0 });
      if (block.get('key_valid_i') && block.get('key_ready_o')) sent++;
      block.tick();
    }
    pulse(block, 'list_i');
    const elements = [];
    for (let cycle = 0; cycle < 520; cycle++, block.tick()) {
      if (block.get('element_valid_o')) elements.push(Number(block.get('element_o')));
    }
    return { elements, collision: block.get('collision_o') === 1n, cycles };
  }

  test('sorts any keys in the same cycles, and finds a repeat wherever it falls', async () => {
    const block = await bench('classic_ordering', { M: 9 });
    const cases = [
      random,
      ...[0, 8, 15, 23].map((shift) => range(512).map((index) => (511 - index) * 2 ** shift)),
      ...[0, random[7], 2 ** 32 - 1].map(withRepeat),
      Array(512).fill(0x8080_8080),
      random.with(9, 0x8080_8080),
    ];
    const counts = cases.map((keys) => {
      const { cycles, ...result } = order(block, keys);
      const indices = range(512).sort((i, j) => keys[i] - keys[j]);
      expect(result).toEqual({ elements: indices.map(reverse), collision: new Set(keys).size < 512 });
      return cycles;
    });
    expect(new Set(counts).size).toBe(1);
  });
});

test.each([
  [12, 0x1009],
  [13, 0x201b],
])('the inverter is right for all of GF(2^%i)', async (M, modulus) => {
  const block = await bench('classic_inverter', { M });
  pulse(block, 'rst_i');
  const inverses = [];
  for (let element = 0; element < 2 ** M + 20; element++, block.tick()) {
    block.set({ valid_i: element < 2 ** M, element_i: element % 2 ** M });
    if (block.get('valid_o')) inverses.push(block.get('inverse_o'));
  }
  const { inv } = field(M, modulus);
  expect(inverses.join()).toBe(String(range(2 ** M).map((element) => element && inv(element))));
});
