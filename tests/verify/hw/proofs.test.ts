// Proofs of the handshake, for each core at toy size and for the AXI4-Lite wrapper. The rules are in bus/*.sv.
import { describe, expect, test } from 'vitest';
import { models } from '../../../tools/hw/models.ts';
import { readDesign, readSource } from '../../../tools/hw/sources.ts';
import { ALL } from '../../support/depth.ts';
import { proveCore, proveWrapper } from './bus/proofs.ts';

const wrapper = readSource('hw/rtl/axil/axil_wrapper.sv');
const toys = models.filter(({ size }) => size === 'toy');
/** Some cores are one module with other parameters. Those come only with --all. */
const chosen = toys.filter((model) => ALL || model === toys.find(({ top }) => top === model.top));

describe.concurrent('no rule is broken', () => {
  test('by the wrapper', async () => {
    expect(await proveWrapper(wrapper)).toBeNull();
  });

  test.each(chosen)('by $core', async (model) => {
    expect(await proveCore(readDesign(model))).toBeNull();
  });
});

describe.concurrent('a planted fault is found', () => {
  test.each([
    [0, null],
    [1, 'reset_gives_idle'],
    [2, 'done_holds'],
    [3, 'busy_keeps_registers'],
    [4, 'busy_keeps_memories'],
  ])('fault %i of a core breaks %s', async (fault, rule) => {
    expect(await proveCore(`read_slang -GFault=${fault} tests/verify/hw/bus/planted_core.sv`)).toBe(rule);
  });

  test.each([
    ['a write while busy', '!busy_q && is_in_order', 'is_in_order', /strobes_the_right|leaves_busy_alone/],
    ['a word past the end', '< length', '<= length', /strobes_the_right/],
    [
      'an answer that does not wait',
      'is_write_q ? s_axi_bready :',
      "is_write_q ? 1'b1 :",
      /one_answer_in_time|one_at_a_time/,
    ],
  ])('the wrapper allows %s', async (_, right, wrong, rule) => {
    expect(await proveWrapper(wrapper.replace(right, wrong))).toMatch(rule);
  });
});
