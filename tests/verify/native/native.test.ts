// The same C as native code: under Valgrind with secrets marked undefined, and under ASan and UBSan.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { flip, seeded, seedFor, sha256 } from '../../support/bytes.ts';
import { findKem, moduleOf, schemeOf, verifiedKems } from '../../support/kems.ts';
import { mayLeak } from '../leaks/allowed.ts';
import { inDecapsulation, withMutant } from '../leaks/mutant.ts';
import { build, SANITIZERS } from './build.ts';

const VALGRIND = {
  flags: ['-O2'],
  // Valgrind runs out of room to translate a long run of population counts, unless its blocks are short.
  runner: [
    'valgrind',
    '--quiet',
    '--vex-guest-max-insns=25',
    '--error-exitcode=1',
    '--exit-on-first-error=yes',
  ],
};
const CHECKERS = { Valgrind: VALGRIND, 'ASan and UBSan': { flags: SANITIZERS, runner: [] } };

/** Runs the program, and beside it the shipped module on the same input. */
async function run(kem, spec, { flags, runner }) {
  const input = [seedFor(kem, 'native')];
  const draw = seeded('native');
  const random = (length) => input[input.push(draw(length)) - 1];
  const { publicKey, secretKey } = kem.keygen(input[0]);
  const expected = [publicKey, secretKey];
  for (let i = 0; i < 2; i++) {
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random });
    // The program takes an attempt's bytes as one record.
    input.push(Buffer.concat(input.splice(-(schemeOf(kem).randomParts?.length ?? 1))));
    expected.push(cipherText, sharedSecret, sharedSecret, kem.decapsulate(flip(cipherText, 0), secretKey));
  }

  if (kem.textbook) {
    const message = kem.textbook.decrypt(expected[2], secretKey);
    const count = input.push(message);
    expected.push(kem.textbook.encrypt(publicKey, message, { random }), message);
    if (input.length === count) input.push(new Uint8Array());
  }

  const isVariableTime = (name) => Number(mayLeak(spec.name, name));
  const sizes = [kem.lengths.cipherText, kem.textbook?.lengths.message ?? 0];
  const [command, ...args] = [
    ...runner,
    await build(spec, 'main.c', flags),
    schemeOf(kem).variant,
    ...sizes,
    ...['textbook_draw', 'textbook_decrypt'].map(isVariableTime),
  ].map(String);
  const records = input.flatMap((bytes) => [new Uint8Array(Uint32Array.of(bytes.length).buffer), bytes]);
  const { status, stdout, stderr } = spawnSync(command, args, {
    input: Buffer.concat(records),
    maxBuffer: 1 << 26,
  });
  return { status, errors: String(stderr), agrees: sha256(stdout) === sha256(Buffer.concat(expected)) };
}

describe.each(Object.entries(CHECKERS))('%s', (_, checker) => {
  test.each(verifiedKems)('$name', async (kem) => {
    expect(await run(kem, moduleOf(kem), checker)).toEqual({ status: 0, errors: '', agrees: true });
  });
});

test.each([
  ['Valgrind', 'if (accepted) { static volatile int count; count++; }', /Conditional jump/],
  [
    'ASan and UBSan',
    '((volatile uint8_t *)word)[sizeof word + variant] = 0;',
    /stack-buffer-overflow|out of bounds|insufficient space/,
  ],
])('%s: a planted fault is caught', async (checker, statement, message) => {
  const kem = findKem('mceliece348864f');
  const result = await withMutant(moduleOf(kem), inDecapsulation(statement), (spec) =>
    run(kem, spec, CHECKERS[checker]),
  );
  expect(result).toMatchObject({ status: 1, errors: expect.stringMatching(message) });
});
