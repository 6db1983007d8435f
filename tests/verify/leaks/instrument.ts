// Rewrites a module so that it tracks which of its values depend on secrets, and notes where one could leak.
//
// A taint is an i32 that is 0 or -1. Each local and each depth of the operand stack has one, in a local of
// its own; arguments and results pass theirs through globals. Memory becomes three parts: the module's own,
// its shadow, where a byte is not zero if the module's byte is secret, and a flag for each possible leak.
import { fromText, toText } from '../support/wat.ts';
import { ruleOf, unknown } from './instructions.ts';

const PAGE = 65_536;
/** For each type: from a value in the shadow to a taint, and from a taint to such a value. */
const SHADOW = {
  i32: { toTaint: 'i32.eqz i32.const 1 i32.sub', fromTaint: '' },
  i64: { toTaint: 'i64.eqz i32.const 1 i32.sub', fromTaint: 'i64.extend_i32_s' },
  v128: { toTaint: 'v128.any_true i32.eqz i32.const 1 i32.sub', fromTaint: 'i32x4.splat' },
};

const range = (length) => Array.from({ length }, (_, i) => i);
const countOf = (list, text) => text.match(`\\(${list} ([^)]+)\\)`)?.[1].split(' ').length ?? 0;
const signatureOf = (text) => ({ params: countOf('param', text), results: countOf('result', text) });

/** Repeats an access in the shadow. `taints` are its operands', and it leaves a load's taint on the stack. */
function inShadow(line, taints, bytes) {
  const [, opcode, type, offset = 0, rest] = line.match(/^((\w+)\.\w+)(?: offset=(\d+))?(.*)/);
  if (type === 'memory') {
    const moved = (address) => `local.get ${address} i32.const ${bytes} i32.add`;
    const source = opcode === 'memory.copy' ? moved('$i32') : `local.get ${taints[1]}`;
    return `local.set $length local.set $i32 local.tee $address local.get $i32 local.get $length ${line}
      ${moved('$address')} ${source} local.get $length ${line}`;
  }
  const access = `${opcode} offset=${Number(offset) + bytes}${rest}`;
  const { toTaint, fromTaint } = SHADOW[type];
  const result = opcode.includes('load') ? toTaint : '';
  if (taints.length === 1) return `local.tee $address ${line} local.get $address ${access} ${result}`;
  return `local.set $${type} local.tee $address local.get $${type} ${line}
    local.get $address local.get ${taints[1]} ${fromTaint} ${access} ${result}`;
}

/** `flag(kind)` gives the address of a new possible leak's flag. */
function rewriteFunction(text, { bytes, types, functions }, flag) {
  const [head, ...lines] = text.split('\n').map((line) => line.trim());
  const locals = lines[0]?.startsWith('(local') ? lines.shift() : '';
  const { params, results } = signatureOf(head);
  const giveResult = (depth) => (results ? `local.get $stack${depth - 1} global.set $result` : '');
  // Clearing the globals leaves the arguments of the next export public.
  const code = range(params).map(
    (i) => `global.get $argument${i} local.set $local${i} i32.const 0 global.set $argument${i}`,
  );
  const blocks = [];
  let [depth, deepest, isReached] = [0, 1, true];

  for (const line of lines) {
    const [opcode, immediate] = line.split(' ');
    const callee = opcode === 'call' ? functions[immediate] : types[line.match(/\(type (\d+)/)?.[1]];
    const { operands, hasResult } = opcode.startsWith('call')
      ? {
          operands: [...Array(callee.params).fill('data'), ...(opcode === 'call' ? [] : ['indirect call'])],
          hasResult: callee.results > 0,
        }
      : ruleOf(opcode);
    // Values would cross these without their taint. clang emits none of them.
    if (/^(block|loop|if) \(|^global\.set [^0]/.test(line) || (results && line.includes('@0;'))) {
      throw unknown(line);
    }

    depth = Math.max(depth - operands.length, 0);
    const taints = operands.map((_, i) => `$stack${depth + i}`);
    for (const [i, kind] of operands.entries()) {
      if (kind !== 'data')
        code.push(`local.get ${taints[i]} if i32.const ${flag(kind)} i32.const 1 i32.store8 end`);
    }
    const union = (first) => taints.reduce((sum, taint) => `${sum} local.get ${taint} i32.or`, first);

    if (opcode.startsWith('call')) {
      const pass = range(callee.params).map((i) => `local.get ${taints[i]} global.set $argument${i}`);
      code.push(...pass, line, hasResult ? 'global.get $result' : '');
    } else if (/^memory|load|store/.test(opcode)) {
      code.push(inShadow(line, taints, bytes), hasResult ? union('') : '');
    } else if (opcode === 'local.get') {
      code.push(line, `local.get $local${immediate}`);
    } else if (opcode.startsWith('local')) {
      code.push(line, `local.get ${taints[0]} ${opcode} $local${immediate}`);
    } else {
      code.push(
        opcode === 'return' ? giveResult(depth || 1) : '',
        line,
        hasResult ? union('i32.const 0') : '',
      );
    }
    if (hasResult) code.push(`local.set $stack${depth++}`);
    deepest = Math.max(deepest, depth, depth - hasResult + operands.length);

    // A rule with the wrong number of operands would shift the taints, and shows here.
    if (/^(else|end)$/.test(opcode)) {
      if (isReached && depth !== blocks.at(-1)) throw new Error(`The leak check lost its count in ${head}`);
      [depth, isReached] = [blocks.pop(), true];
    }
    if (/^(block|loop|if|else)$/.test(opcode)) blocks.push(depth);
    if (/^(br|br_table|return|unreachable)$/.test(opcode)) isReached = false;
  }
  if (isReached && depth !== results) throw new Error(`The leak check lost its count in ${head}`);

  const added = [
    ...['$address', '$length', '$i32'],
    ...range(params + countOf('local', locals)).map((i) => `$local${i}`),
    ...range(deepest).map((i) => `$stack${i}`),
  ].map((name) => `(local ${name} i32)`);
  const declarations = [locals, ...added, '(local $i64 i64) (local $v128 v128)'];
  return [head, ...declarations, ...code, giveResult(1), ')'].join('\n');
}

/**
 * The new module exports the taint of the last result as `result`. `sites` describes the flags, and
 * `constants` lists the start and end of each part of memory that the module initialises.
 */
export function instrument(wasm) {
  const fields = toText(wasm)
    .trimEnd()
    .slice(0, -1)
    .split(/\n {2}(?=\()/);
  const named = (kind) => fields.filter((field) => field.startsWith(`(${kind} `));
  if (named('import').length > 0) throw unknown('what an import does');
  const [memory] = named('memory');
  const bytes = PAGE * memory.match(/;\) (\d+)/)[1];
  const [types, functions] = [named('type'), named('func')].map((list) => list.map(signatureOf));
  if (types.some(({ results }) => results > 1)) throw unknown('several results');

  const sites = [];
  const rewritten = named('func').map((text, index) => {
    const flag = (kind) => 2 * bytes + sites.push({ kind, index, site: sites.length }) - 1;
    return rewriteFunction(text.slice(0, -1), { bytes, types, functions }, flag);
  });
  const mostArguments = Math.max(...types.map(({ params }) => params));
  const text = [
    ...fields.filter((field) => !/^\((func|memory) /.test(field)),
    ...rewritten,
    `(memory ${Math.ceil((2 * bytes + sites.length) / PAGE)})`,
    ...range(mostArguments).map((i) => `(global $argument${i} (mut i32) (i32.const 0))`),
    '(global $result (export "result") (mut i32) (i32.const 0)))',
  ];

  const constants = named('data').map((field) => {
    const [, start, contents] = field.match(/\(i32\.const (\d+)\) "(.*)"/);
    return [Number(start), Number(start) + contents.replace(/\\../g, '.').length];
  });
  return { wasm: fromText(text.join('\n')), bytes, sites, constants };
}
