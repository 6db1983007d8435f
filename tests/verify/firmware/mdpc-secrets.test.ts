// On the Cortex-M4, no secret changes a QC-MDPC call's instructions, its reads of flash, or what it leaves
// behind, and nothing is divided. cortex-m4.test.ts shows that these checks can fail.
import { describe, expect, test } from 'vitest';
import { onCortexM4 } from '../../../tools/firmware/cortex-m4/index.ts';
import { mdpcCalls } from '../../../tools/firmware/families/mdpc.ts';
import { sampleFor } from '../../mdpc/model.ts';
import { concat } from '../../mdpc/ring-model.ts';
import { flip, seeded } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { cipherTextWith, edgeKeys, errorPositions, firmwareSets, messageFor, tape } from './mdpc-cases.ts';

const runs = firmwareSets
  .filter(({ model }) => ALL || model.r === 4801)
  .flatMap((set) => ['clang', 'gcc'].map((compiler) => ({ ...set, compiler })))
  .flatMap((set) => (ALL ? ['-Os', '-O2'] : ['-Os']).map((level) => ({ ...set, level })));

async function expectAlike(calls, statuses = ['OK']) {
  const results = await Promise.all(calls);
  const [first, ...others] = results.map(({ trace, residue, cycles, draws }) => ({
    trace,
    residue,
    cycles,
    draws,
  }));
  for (const other of others) expect(other).toEqual(first);
  expect(first.trace.divisions).toBe('0');
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(statuses));
}

describe.each(runs)('$name, $compiler $level', async (set) => {
  const { name, kind, kem, model, verbs, compiler, level } = set;
  const { r, t, bytes: R } = model;
  const calls = mdpcCalls(name, (await onCortexM4(name, verbs, { compiler, flags: [level] })).watch);
  const keys = [kem.keygen(seeded(0)(32)), kem.keygen(seeded(1)(32)), edgeKeys(set)];
  const publicKey = (i) => keys[i % keys.length].publicKey;
  const errors = errorPositions(set);
  const tapes = [
    ...errors.map((positions) => concat(sampleFor(positions, 2 * r), tape(0))),
    new Uint8Array(2000),
  ];

  /** Accepted; with too few errors; undecodable, under another kind of key. */
  const received = [
    [kem.encapsulate(publicKey(0), { random: seeded(0) }).cipherText, keys[0].secretKey],
    [cipherTextWith(set, publicKey(1), 1), keys[1].secretKey],
    [cipherTextWith(set, publicKey(0), t), keys[2].secretKey],
  ];

  test('keygen', () => expectAlike([0, 1].map((i) => calls.keygen(tape(i)))));

  test('encrypt', () =>
    expectAlike(
      errors.map((positions, i) => calls.encrypt(publicKey(i), messageFor(set, positions), tapes[i])),
    ));

  test('encapsulate', () => expectAlike(tapes.map((random, i) => calls.encapsulate(publicKey(i), random))));

  test('decrypt', () =>
    expectAlike(
      received.map((args) => calls.decrypt(...args)),
      ['OK', 'ERR_DECODING'],
    ));

  test('decapsulate', () => expectAlike(received.map((args) => calls.decapsulate(...args))));

  test('a random callback that fails when the message is already in use', () => {
    const verb = kind === 'McEliece' ? 'encrypt' : 'seal';
    const failing = (positions, i) =>
      calls[verb](publicKey(0), messageFor(set, positions), tapes[i].slice(0, verb === 'seal' ? 4 * t : 0));
    return expectAlike(errors.map(failing), ['ERR_RANDOM']);
  });

  if (kind === 'McEliece') return;

  test('seal', () => expectAlike(tapes.map((random, i) => calls.seal(publicKey(i), seeded(i)(20), random))));

  test('open: intact at two lengths, a wrong syndrome, a wrong tag, and wrong padding', () => {
    const sealed = (i, length, padding) => model.seal(publicKey(i), seeded(i)(length), seeded(i), padding);
    const inputs = [
      sealed(0, 16),
      sealed(1, 31),
      flip(sealed(2, 20), 0),
      flip(sealed(3, 20), 8 * (R + 32)),
      sealed(4, 32, false),
    ];
    const opened = inputs.map((bytes, i) => calls.open(bytes, keys[i % keys.length].secretKey));
    return expectAlike(opened, ['OK', 'ERR_SEAL_BROKEN']);
  });
});
