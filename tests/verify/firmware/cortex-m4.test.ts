// The checks of the Cortex-M4's code can fail, and its cycles are counted as the model says.
import { expect, test } from 'vitest';
import { onCortexM4 } from '../../../tools/firmware/cortex-m4/index.ts';
import { output } from '../../../tools/firmware/device.ts';

const verbs = ['clean', 'branch', 'condition', 'division', 'table', 'spill', 'wiped', 'draw', 'timed'];
const chip = await onCortexM4('planted', verbs, { sources: ['tests/verify/firmware/planted.c'] });

const onTwoSecrets = (verb) =>
  Promise.all([1, 2].map((secret) => chip.watch(verb, Uint8Array.of(secret, 7), output(1))));

test.each([
  ['clean', []],
  ['branch', ['instructions']],
  ['condition', ['instructions']],
  ['division', ['divisions']],
  ['table', ['flashReads']],
])('the trace of "%s" differs in %j', async (verb, expected) => {
  const [{ trace: a }, { trace: b }] = await onTwoSecrets(verb);
  expect(Object.keys(a).filter((kind) => a[kind] !== b[kind])).toEqual(expected);
});

test.each([
  ['clean', false],
  ['wiped', false],
  ['spill', true],
  ['table', true],
])('whether "%s" leaves a secret on the stack or in a register: %s', async (verb, expected) => {
  const [a, b] = await onTwoSecrets(verb);
  expect(a.residue !== b.residue).toBe(expected);
});

test('a workspace that is not wiped is an error', () =>
  expect(chip.call('clean', Uint8Array.of(1, 1), { workspace: 2 })).rejects.toThrow(/did not wipe/));

test('the random callback gives its bytes, and then fails', async () => {
  const draw = (...bytes) => chip.call('draw', output(2), { random: Uint8Array.from(bytes) });
  expect(await draw(1, 2, 3)).toMatchObject({ status: 'OK', buffers: [Uint8Array.of(1, 2)], draws: [2] });
  expect(await draw(1)).toMatchObject({ status: 'ERR_RANDOM', draws: [2] });
});

test('cycles and stack are those counted by hand', async () => {
  expect(await chip.call('timed')).toMatchObject({ cycles: 79, stack: 112 });
});
