// What each instruction does with its operands, as far as secrets are concerned.

const SCALAR = 'i(32|64)\\.';
const LANES = 'i(8x16|16x8|32x4|64x2)\\.';
const COMPARISON = 'eq|ne|[lg][te]_[su]';

/**
 * A row has the instructions, their operands from the deepest up, and whether they give a result. An operand
 * is `data` if the time is taken not to depend on it. Otherwise it is named for the leak that a secret there
 * would be. A result is secret if any operand is. Floating point has no row: its time depends on its values.
 */
const RULES = [
  ['block|loop|else|end|br|return|unreachable|nop', [], false],
  ['if|br_if|br_table', ['branch'], false],
  ['select', ['data', 'data', 'select'], true],
  ['drop|local\\.set', ['data'], false],
  ['local\\.tee', ['data'], true],
  [`(local|global)\\.get|(${SCALAR}|v128\\.)const`, [], true],
  // The only global that may be set is the stack pointer.
  ['global\\.set', ['address'], false],

  ['v128\\.load\\d+_lane', ['address', 'data'], true],
  [`(${SCALAR}|v128\\.)load\\w*`, ['address'], true],
  [`(${SCALAR}|v128\\.)store\\w*`, ['address', 'data'], false],
  ['memory\\.copy', ['address', 'address', 'length'], false],
  ['memory\\.fill', ['address', 'data', 'length'], false],

  [`${SCALAR}(div|rem)_[su]`, ['division', 'division'], true],
  [`${SCALAR}(clz|ctz|popcnt|eqz|wrap_i64|extend(_i32_[su]|\\d+_s))`, ['data'], true],
  [`${SCALAR}(add|sub|mul|and|or|xor|shl|shr_[su]|rot[lr]|${COMPARISON})`, ['data', 'data'], true],

  ['v128\\.(not|any_true)', ['data'], true],
  ['v128\\.(and|andnot|or|xor)', ['data', 'data'], true],
  ['v128\\.bitselect', ['data', 'data', 'data'], true],
  [`${LANES}(splat|extract_lane\\w*|neg|abs|popcnt|bitmask|all_true|ext(end|add)_\\w+)`, ['data'], true],
  [`${LANES}(shuffle|swizzle|replace_lane|shl|shr_[su]|(narrow|extmul|dot)_\\w+)`, ['data', 'data'], true],
  [`${LANES}((add|sub)(_sat_[su])?|mul|(min|max)_[su]|avgr_u|${COMPARISON})`, ['data', 'data'], true],
].map(([names, operands, hasResult]) => ({ pattern: new RegExp(`^(${names})$`), operands, hasResult }));

export function unknown(what) {
  return new Error(`The leak check does not know ${what}`);
}

export function ruleOf(opcode) {
  const rule = RULES.find(({ pattern }) => pattern.test(opcode));
  if (rule === undefined) throw unknown(opcode);
  return rule;
}
