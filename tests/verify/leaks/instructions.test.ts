// The taint rule of each class of instruction, on small modules.
import { describe, expect, test } from 'vitest';
import { fromText } from '../support/wat.ts';
import { Follower } from './follow.ts';

/** Address 0 is secret like all memory. It holds ones, so that a division by it does not trap. */
const SECRET = {
  i32: 'i32.const 0 i32.load8_u',
  i64: 'i32.const 0 i64.load8_u',
  v128: 'i32.const 0 v128.load',
};
const PUBLIC = { i32: 'i32.const 1', i64: 'i64.const 1', v128: 'v128.const i64x2 1 1' };
const TO_I32 = { i32: '', i64: 'i32.wrap_i64', v128: 'v128.any_true', none: 'i32.const 0' };
/** Makes the bytes from 1 to 63 public, so that what an instruction loads there adds no taint. */
const CLEAR = 'i32.const 1 i32.const 0 i32.const 63 memory.fill';

/** Gives a function that calls an export, and lists the kinds of its leaks. */
function start(fields) {
  const wasm = fromText(`(module (memory (export "memory") 1) (global (mut i32) (i32.const 0)) ${fields})`);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
  const memory = new Uint8Array(exports.memory.buffer).fill(1, 0, 16);
  const instance = { exports, memory, buffers: { input: memory.subarray(200, 204) } };
  const follower = new Follower(wasm);
  return { follower, call: (...args) => follower.call(instance, ...args).leaks.map(({ kind }) => kind) };
}

const HELPERS = `
  (type $binary (func (param i32 i32) (result i32))) (table funcref (elem $second $second))
  (func $second (type $binary) local.get 1)
  (func $early (param i32) (result i32) i32.const 1 if local.get 0 return end i32.const 0)
  (data (i32.const 100) "\\01\\"\\\\d")`;
const leaksOf = (body) =>
  start(`${HELPERS} (func (export "run") (result i32) (local i32) ${body})`).call('run');

// Each row has instructions, their type, and what leaks if the first, second or third operand is secret.
describe.each([
  ['i32.clz, i32.ctz, i32.popcnt, i32.eqz, i32.extend8_s, i32.extend16_s', 'i32 > i32', 'result'],
  ['i64.extend_i32_u, i64.extend_i32_s', 'i32 > i64', 'result'],
  ['i32.wrap_i64, i64.eqz', 'i64 > i32', 'result'],
  ['i32.add, i32.mul, i32.and, i32.shr_u, i32.rotl, i32.lt_s, i32.ne', 'i32 i32 > i32', 'result; result'],
  ['i64.sub, i64.or, i64.xor, i64.shl, i64.rotr', 'i64 i64 > i64', 'result; result'],
  ['i32.div_u, i32.rem_s', 'i32 i32 > i32', 'division, result; division, result'],
  ['i64.div_s, i64.rem_u', 'i64 i64 > i64', 'division, result; division, result'],

  ['i8x16.splat, i32x4.splat', 'i32 > v128', 'result'],
  ['i8x16.extract_lane_u 0, i16x8.bitmask, i32x4.all_true, v128.any_true', 'v128 > i32', 'result'],
  ['v128.not, i16x8.abs, i8x16.popcnt, i32x4.extend_low_i16x8_s', 'v128 > v128', 'result'],
  ['i64x2.neg, i16x8.extadd_pairwise_i8x16_u', 'v128 > v128', 'result'],
  ['i16x8.replace_lane 3, i64x2.shl, i8x16.shr_s', 'v128 i32 > v128', 'result; result'],
  [
    'v128.andnot, i8x16.swizzle, i16x8.add_sat_u, i32x4.min_u, i8x16.eq',
    'v128 v128 > v128',
    'result; result',
  ],
  ['i16x8.narrow_i32x4_u, i32x4.extmul_low_i16x8_s, i32x4.dot_i16x8_s', 'v128 v128 > v128', 'result; result'],
  [`i8x16.shuffle ${'0 16 '.repeat(8)}`, 'v128 v128 > v128', 'result; result'],
  ['v128.bitselect', 'v128 v128 v128 > v128', 'result; result; result'],

  ['i32.load, i32.load8_s offset=2, i32.load16_u align=1', 'i32 > i32', 'address, result'],
  ['i64.load, i64.load32_u', 'i32 > i64', 'address, result'],
  ['v128.load, v128.load16_splat, v128.load64_zero, v128.load16x4_u', 'i32 > v128', 'address, result'],
  ['v128.load8_lane 3, v128.load32_lane offset=4 1', 'i32 v128 > v128', 'address, result; result'],
  ['i32.store, i32.store8', 'i32 i32 > none', 'address; '],
  ['v128.store, v128.store16_lane 1', 'i32 v128 > none', 'address; '],
  ['memory.copy', 'i32 i32 i32 > none', 'address; address; length'],
  ['memory.fill', 'i32 i32 i32 > none', 'address; ; length'],

  ['select', 'i32 i32 i32 > i32', 'result; result; select, result'],
  ['select', 'v128 v128 i32 > v128', 'result; result; select, result'],
  ['if end, if nop else nop end, local.set 0 block local.get 0 br_if 0 end', 'i32 > none', 'branch'],
  ['local.set 0 block block local.get 0 br_table 0 1 end end', 'i32 > none', 'branch'],
  ['local.tee 0, local.set 0 local.get 0, local.tee 0 drop local.get 0, call $early', 'i32 > i32', 'result'],
  ['block i32.const 0 br 0 end, loop end', 'i32 > i32', 'result'],
  ['drop, local.set 0', 'i32 > none', ''],
  ['global.set 0', 'i32 > none', 'address'],
  ['call $second', 'i32 i32 > i32', '; result'],
  ['call_indirect (type $binary)', 'i32 i32 i32 > i32', '; result; indirect call'],
])('%s', (instructions, type, leaks) => {
  test.each(instructions.split(', '))('%s', (instruction) => {
    const [operands, [result]] = type.split(' > ').map((types) => types.split(' '));
    const withSecret = (secret) => {
      const values = operands.map((operand, i) => (i === secret ? SECRET : PUBLIC)[operand]);
      return leaksOf(`${values.join(' ')} ${CLEAR} ${instruction} ${TO_I32[result]}`).join(', ');
    };
    expect(withSecret(-1)).toBe('');
    expect(operands.map((_, i) => withSecret(i)).join('; ')).toBe(leaks);
  });
});

const isSecret = (address) => `i32.const ${address} i32.load8_u`;

test.each([
  ['i32.store8', 1],
  ['i32.store16', 2],
  ['i32.store', 4],
  ['i64.store32', 4],
  ['i64.store', 8],
  ['v128.store', 16],
  ['v128.store16_lane', 2, 5],
  ['v128.store64_lane', 8, 1],
])('%s taints or clears exactly %i bytes', (opcode, width, lane = '') => {
  const type = opcode.split('.')[0];
  const around = (before, value) =>
    [31, 32, 31 + width, 32 + width].map(
      (at) => leaksOf(`i32.const 30 ${value} ${before} ${opcode} offset=2 ${lane} ${isSecret(at)}`).length,
    );
  expect(around(CLEAR, SECRET[type])).toEqual([0, 1, 1, 0]);
  expect(around('', PUBLIC[type])).toEqual([1, 0, 0, 1]);
});

test.each([
  ['i32.load16_s', 2],
  ['i32.load', 4],
  ['i64.load', 8],
  ['v128.load', 16],
  ['v128.load32_splat', 4],
  ['v128.load8x8_u', 8],
  ['v128.load16_lane', 2, 7],
])('%s takes the taint of exactly %i bytes', (opcode, width, lane = '') => {
  const into = lane === '' ? '' : PUBLIC.v128;
  const load = `i32.const 30 ${into} ${opcode} offset=2 ${lane} ${TO_I32[opcode.split('.')[0]]}`;
  const withSecretAt = (at) => leaksOf(`${CLEAR} i32.const ${at} ${SECRET.i32} i32.store8 ${load}`).length;
  expect([31, 32, 31 + width, 32 + width].map(withSecretAt)).toEqual([0, 1, 1, 0]);
});

test.each([
  ['a copy', 'i32.const 32 i32.const 0 i32.const 2 memory.copy', [0, 1, 0, 0]],
  ['a fill', `i32.const 32 ${SECRET.i32} i32.const 2 memory.fill`, [0, 1, 1, 0]],
])('%s carries taint byte by byte', (_, bulk, expected) => {
  expect([31, 32, 33, 34].map((at) => leaksOf(`${CLEAR} ${bulk} ${isSecret(at)}`).length)).toEqual(expected);
});

test('the constants are public, and nothing beside them', () => {
  expect([99, 100, 103, 104].map((at) => leaksOf(isSecret(at)).length)).toEqual([1, 0, 0, 1]);
  expect(leaksOf('i32.const 100 i32.const 2 i32.store8 i32.const 0')).toEqual(['write to the constants']);
  // Even of the value that is there.
  expect(leaksOf(`i32.const 100 ${SECRET.i32} i32.store8 i32.const 0`)).toEqual(['write to the constants']);
});

test('what a call leaves public stays so for one operation, and never in a buffer', () => {
  const { follower, call } = start(`
    (func (export "clear") (param i32) local.get 0 i32.const 0 i32.store)
    (func (export "branch") (param i32) local.get 0 i32.load if end)`);
  for (const address of [32, 200]) call('clear', address);
  expect([call('branch', 32), call('branch', 200)]).toEqual([[], ['branch']]);
  follower.beginOperation();
  expect(call('branch', 32)).toEqual(['branch']);
});

test.each([
  '(func f32.const 1 f32.sqrt drop)',
  '(func i32.const 0 f64.load drop)',
  '(func v128.const i64x2 0 0 i32x4.trunc_sat_f32x4_s drop)',
  '(func i32.const 1 memory.grow drop)',
  '(func block (result i32) i32.const 1 end drop)',
  '(func (result i32) i32.const 1 br 0)',
  '(func (result i32 i32) unreachable)',
  '(global (mut i32) (i32.const 0)) (func i32.const 1 global.set 1)',
])('%s is refused', (field) => {
  expect(() => start(field)).toThrow(/does not know/);
});

test('an import is refused', () => {
  expect(() => new Follower(fromText('(module (import "a" "b" (func)) (memory 1))'))).toThrow(
    /does not know/,
  );
});
