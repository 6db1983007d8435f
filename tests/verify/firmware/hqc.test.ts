// HQC's firmware against the library: in the emulator as clang and GCC compile it, and natively under sanitizers.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { root } from '../../../tools/execute.ts';
import { onCortexM4 } from '../../../tools/firmware/cortex-m4/index.ts';
import { callsOf, VERBS } from '../../../tools/firmware/families/hqc.ts';
import { onHost } from '../../../tools/firmware/native.ts';
import { sharedSources } from '../../../tools/firmware/targets.ts';
import { HQC_SIZES } from '../../../ts/api/hqc/sizes.ts';
import { hqc1v51, hqc3v51, hqc5v51 } from '../../../ts/api/index.ts';
import frozen from '../../fixtures/raw.json' with { type: 'json' };
import { outsideVectors } from '../../hqc/outside.ts';
import { expectError, flip, fromHex, hex, seeded, sha256 } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';

const KEMS = [hqc1v51, hqc3v51, hqc5v51];
// A firmware engineer's own build may not keep our -Os.
const LEVELS = ALL ? ['-Os', '-O2'] : ['-Os'];
const BUILDS = KEMS.flatMap((kem) => [
  [kem.name, 'host', '', kem],
  ...['clang', 'gcc'].flatMap((compiler) => LEVELS.map((flag) => [kem.name, compiler, flag, kem])),
]);

const zeros = (length) => new Uint8Array(length);
const outputs = ({ status, buffers }, count) => [status, ...buffers.slice(0, count).map(sha256)];
const hashed = (status, ...buffers) => [status, ...buffers.map(sha256)];

/** The library's exchange, and the random bytes that it took. */
function exchange(kem, label, seed = seeded(`${label} seed`)(32)) {
  const draws = [];
  const source = seeded(label);
  const random = (length) => draws[draws.push(source(length)) - 1];
  const keys = kem.keygen(seed);
  const sent = kem.encapsulate(keys.publicKey, { random });
  return { ...keys, ...sent, tape: Buffer.concat(draws), draws: draws.map(({ length }) => length) };
}

function frozenExchange(name) {
  if (name !== 'hqc1v51') return undefined;
  const { seed, cipherText, sharedSecret } = frozen[name];
  return { secretKey: fromHex(seed), cipherText: fromHex(cipherText), sharedSecret: fromHex(sharedSecret) };
}

describe.each(BUILDS)('%s, %s %s', async (name, compiler, flag, kem) => {
  const isEmulated = compiler !== 'host';
  const device = await (isEmulated ? onCortexM4(name, VERBS, { compiler, flags: [flag] }) : onHost(name));
  const calls = callsOf(kem);
  const { level, n, messageBytes } = HQC_SIZES[name];
  const { lengths } = kem;
  const decapsulate = async (...inputs) =>
    hex((await device.call(...calls.decapsulate(...inputs))).buffers[0]);

  test('opens a ciphertext, the frozen one where there is one, within the stack that it wipes', async () => {
    const { secretKey, cipherText, sharedSecret } = frozenExchange(name) ?? exchange(kem, 'first');
    const { status, buffers, stack } = await device.call(...calls.decapsulate(cipherText, secretKey));
    expect([status, hex(buffers[0])]).toEqual(['OK', hex(sharedSecret)]);
    const header = readFileSync(`${root}/firmware/include/codekem/${name}.h`, 'utf8');
    if (isEmulated) expect(stack).toBeLessThanOrEqual(Number(header.match(/STACK_BYTES (\d+)/)[1]) + 64);
  });

  test('refuses the public keys that the library refuses, and draws nothing for them', async () => {
    const { publicKey, tape } = exchange(kem, 'refusals');
    const spare = Array.from({ length: 8 - (n % 8) }, (_, i) => flip(publicKey, 256 + n + i));
    for (const key of [zeros(lengths.publicKey), ...spare]) {
      expectError(() => kem.encapsulate(key), 'ERR_PUBLIC_KEY');
      const result = await device.call(...calls.encapsulate(key, tape));
      expect(outputs(result, 2)).toEqual(hashed('ERR_PUBLIC_KEY', zeros(lengths.cipherText), zeros(32)));
      expect(result.draws).toEqual([]);
    }
  });

  test('gives an error and no output when any draw fails', async () => {
    const { publicKey, tape } = exchange(kem, 'failures');
    const made = await device.call(...calls.keygen(zeros(31)));
    expect(outputs(made, 2)).toEqual(hashed('ERR_RANDOM', zeros(lengths.publicKey), zeros(32)));
    for (const left of [0, messageBytes]) {
      const sent = await device.call(...calls.encapsulate(publicKey, tape.subarray(0, left)));
      expect(outputs(sent, 2)).toEqual(hashed('ERR_RANDOM', zeros(lengths.cipherText), zeros(32)));
    }
  });

  // The larger sets take up to seven times as long to emulate.
  if (isEmulated && level > 1 && !ALL) return;

  test("gives the library's bytes for seeded cases, from the same draws", async () => {
    const cases = isEmulated ? 2 : (ALL ? 1000 : 50) / level ** 2;
    for (let i = 0; i < cases; i++) {
      const wanted = exchange(kem, `case ${i}`, i === 0 ? zeros(32) : undefined);
      const { publicKey, secretKey, cipherText, sharedSecret } = wanted;
      const made = await device.call(...calls.keygen(secretKey));
      expect(outputs(made, 2)).toEqual(hashed('OK', publicKey, secretKey));
      const again = await device.call(...calls.getPublicKey(secretKey));
      expect(outputs(again, 1)).toEqual(hashed('OK', publicKey));
      const sent = await device.call(...calls.encapsulate(publicKey, wanted.tape));
      expect(outputs(sent, 2)).toEqual(hashed('OK', cipherText, sharedSecret));
      expect([made.draws, sent.draws]).toEqual([[32], wanted.draws]);
      expect(await decapsulate(cipherText, secretKey)).toBe(hex(sharedSecret));
    }
  });

  test('takes the odd public keys that the library takes', async () => {
    const { tape } = exchange(kem, 'odd');
    for (const key of [0, 256 + n - 1].map((bit) => flip(zeros(lengths.publicKey), bit))) {
      const left = [...tape];
      const wanted = kem.encapsulate(key, { random: (length) => Uint8Array.from(left.splice(0, length)) });
      const sent = await device.call(...calls.encapsulate(key, tape));
      expect(outputs(sent, 2)).toEqual(hashed('OK', wanted.cipherText, wanted.sharedSecret));
    }
  });

  test('rejects as the library does: damage to u, a spare bit, v or the salt, and junk', async () => {
    const { secretKey, cipherText } = exchange(kem, 'rejections');
    const bits = 8 * lengths.cipherText;
    const damaged = [0, n, bits - 129, bits - 1].map((bit) => flip(cipherText, bit));
    for (const received of [...damaged, zeros(lengths.cipherText), seeded('junk')(lengths.cipherText)]) {
      expect(await decapsulate(received, secretKey)).toBe(hex(kem.decapsulate(received, secretKey)));
    }
  });

  test.each(outsideVectors(level))('meets outside vector %#', async (vector) => {
    const [publicKey, secretKey] = (await device.call(...calls.keygen(fromHex(vector.keygen_random))))
      .buffers;
    const sent = await device.call(...calls.encapsulate(publicKey, fromHex(vector.encaps_random)));
    const [cipherText, sharedSecret] = sent.buffers;
    expect(vector).toMatchObject({
      pk_sha256: sha256(publicKey),
      ct_sha256: sha256(cipherText),
      ss: hex(sharedSecret),
    });
    for (const { flip_bits, ss } of [{ ...vector, flip_bits: [] }, ...vector.corrupt]) {
      expect(await decapsulate(flip_bits.reduce(flip, cipherText), secretKey)).toBe(ss);
    }
  });

  if (!isEmulated) return;

  test('has one trace, one sequence of addresses and one residue, whatever the secrets', async () => {
    const [a, b] = [exchange(kem, 'a'), exchange(kem, 'b')];
    // In hqc1v51's key sampler, these drop no candidate, one that is too large, and a repeat in each element.
    const seeds = [3, 1, 26].map((byte) => zeros(32).fill(byte));
    const groups = [
      seeds.map(calls.keygen),
      [a, b].map(({ publicKey, tape }) => calls.encapsulate(publicKey, tape)),
      [a, b].map(({ publicKey, tape }) => calls.encapsulate(publicKey, tape.subarray(0, messageBytes))),
      [
        calls.decapsulate(a.cipherText, a.secretKey),
        calls.decapsulate(flip(b.cipherText, 0), b.secretKey), // decodes, and is then rejected
        calls.decapsulate(a.cipherText, zeros(32)), // does not decode
      ],
    ];
    for (const group of groups) {
      const seen = await Promise.all(group.map((call) => device.watch(...call)));
      const [first, ...others] = seen.map(({ trace, addresses, residue }) => ({ trace, addresses, residue }));
      for (const other of others) expect(other, group[0][0]).toEqual(first);
    }
  });
});

test('a branch on rejection shows in the trace', async () => {
  const sources = ['tests/verify/firmware/hqc-planted.c', ...sharedSources()];
  const chip = await onCortexM4('hqc1v51', ['decapsulate'], { sources });
  const { cipherText, secretKey } = exchange(hqc1v51, 'planted');
  const watch = (received) => chip.watch(...callsOf(hqc1v51).decapsulate(received, secretKey));
  const [accepted, rejected] = await Promise.all([cipherText, flip(cipherText, 0)].map(watch));
  expect(accepted.trace.instructions).not.toBe(rejected.trace.instructions);
});
