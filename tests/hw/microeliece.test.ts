import { describe, expect, test } from 'vitest';
import { kems } from '../../ts/hw/cores/microeliece/index.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { range } from '../classic/model.ts';
import { onesOf, toBytes, toWord, wordWith } from '../goppa/code-model.ts';
import { model } from '../goppa/model.ts';
import { expectError, flip, hex, seeded, seedFor } from '../support/bytes.ts';
import { junkCore } from './support.ts';

const shown = (output) => output && hex(output);
const cyclesOf = ({ phases }) => Object.fromEntries(phases.map(({ name, cycles }) => [name, cycles]));

describe.each(['toy', 'full'])('%s size', async (size) => {
  const kem = kems[size];
  const oracle = model(kem.name);
  const { m, n, t, k } = oracle;
  const randomWord = (label, bits) => BigInt.asUintN(bits, toWord(seeded(label)(Math.ceil(bits / 8))));

  const searchEnds = [0, oracle.ring.inv(2)];

  /** A key whose support has the first and the last element of the search. Most toy ones do not. */
  function makeKey(label) {
    const keys = kem.keygen(seedFor(kem, label));
    const secrets = oracle.attempt(keys.secretKey.slice(0, 32));
    return searchEnds.every((element) => secrets.code.support.includes(element))
      ? { ...keys, secrets }
      : makeKey(label + 1);
  }
  const { publicKey, secretKey, secrets } = makeKey(0);
  const keyed = oracle.keyed(secrets, publicKey);

  const encryptor = await loadCore('microeliece-encrypt', { size });
  const decryptor = await loadCore('microeliece-decrypt', { size });

  /** Runs the core, and expects what the software gives. */
  function decrypt(cipherText, key = secretKey) {
    const input = { cipherText, secretKey: key };
    const result = decryptor.run('decrypt', input);
    expect(shown(result.output)).toBe(shown(decryptor.software('decrypt', input)));
    return result;
  }

  /** So many errors: first the chosen ones, then others. */
  function errorsWith(weight, chosen, label) {
    const random = seeded(label);
    const others = range(4).flatMap(() => onesOf(oracle.drawErrors(random)));
    return wordWith([...new Set([...chosen, ...others])].slice(0, weight));
  }

  test('20 seeded cases agree with the software and the model, in the cycles of the schedule', () => {
    const totals = range(20).map((label) => {
      const message = toBytes(randomWord(label, k), k);
      const encrypted = encryptor.run('encrypt', { publicKey, message, random: seeded(label) });
      const cipherText = encrypted.output;
      expect(hex(cipherText)).toBe(hex(kem.textbook.encrypt(publicKey, message, { random: seeded(label) })));
      expect(hex(cipherText)).toBe(hex(keyed.encrypt(message, seeded(label))));
      expect(cyclesOf(encrypted)).toEqual({ multiply: (k * n) / 32 + 2, 'add errors': 2 * t });

      const decrypted = decrypt(cipherText);
      expect(shown(decrypted.output)).toBe(hex(message));
      expect(cyclesOf(decrypted)).toMatchObject({
        syndrome: 2 * n + 2 + (2 * t + m + 1) * onesOf(toWord(cipherText)).length,
        correct: 2 * n + 1,
        unscramble: 32 + k * Math.ceil(k / 64),
      });
      return [encrypted.cycles, decrypted.cycles];
    });
    // Each case, and so the mean, is below the paper's count and its estimate with an ideal generator.
    expect(totals.filter(([encrypt, decrypt]) => encrypt > 161_878 || decrypt >= 900_000)).toEqual([]);
  });

  test('messages of no ones, all ones, and one at either end', () => {
    for (const word of [0n, 2n ** BigInt(k) - 1n, 1n, 1n << BigInt(k - 1)]) {
      const message = toBytes(word, k);
      const { output } = encryptor.run('encrypt', { publicKey, message, random: seeded(word) });
      expect(hex(output)).toBe(hex(keyed.encrypt(message, seeded(word))));
      expect(shown(decrypt(output).output)).toBe(hex(message));
    }
  });

  test('errors that share a word, and errors at both ends, are all added', () => {
    const message = toBytes(randomWord('ends', k), k);
    for (const positions of [range(t), range(t).map((i) => n - 1 - i)]) {
      const random = (length) =>
        new Uint8Array(Uint16Array.from([...positions, ...positions]).buffer, 0, length);
      const { output } = encryptor.run('encrypt', { publicKey, message, random });
      expect(hex(output)).toBe(hex(keyed.encryptWith(message, wordWith(positions))));
    }
  });

  const [zero, lastSearched] = searchEnds.map((element) => keyed.support.indexOf(element));
  const inCode = (...positions) => positions.map((position) => secrets.P.indexOf(position));

  test.each([
    ['the element 0', [zero]],
    ['the last element of the search', [lastSearched]],
    ['both ends of the ciphertext', [0, n - 1]],
    ['both ends of the checks and of the message', inCode(0, m * t - 1, m * t, n - 1)],
  ])('corrects t errors, with some at %s', (label, chosen) => {
    const message = toBytes(randomWord(label, k), k);
    const { output } = decrypt(keyed.encryptWith(message, errorsWith(t, chosen, label)));
    expect(shown(output)).toBe(hex(message));
  });

  test.each([
    ['no errors', 0, [], 'invert'],
    ['one error', 1, [], 'correct'],
    ['one error, at the element 0', 1, [zero], 'correct'],
    ['one error too few', t - 1, [zero], 'correct'],
    ['one error too many', t + 1, [zero], 'correct'],
    ['twice as many errors', 2 * t, [], 'correct'],
  ])('fails on %s, straight after a success', (label, weight, chosen, lastPhase) => {
    const errors = errorsWith(weight, chosen, label);
    // The marks of this operation's roots are still in the core when the next starts.
    expect(decrypt(toBytes(errorsWith(t, chosen, label), n)).output).not.toBeNull();
    const { output, phases } = decrypt(keyed.withErrors(errors));
    expect([output, phases.at(-1).name]).toEqual([null, lastPhase]);
  });

  test('the ciphertexts of all zeros and of all ones end as in the software', () => {
    expect(decrypt(new Uint8Array(n / 8)).output).toBeNull();
    expect(decrypt(new Uint8Array(n / 8).fill(255)).cycles).toBeLessThan(900_000);
  });

  test('a second operation with the same key loads only its own input', () => {
    const message = toBytes(1n, k);
    const [, encrypted] = range(2).map(() => encryptor.run('encrypt', { publicKey, message }));
    expect(encrypted.loadCycles).toBe(Math.ceil(k / 32) + t);
    const [, decrypted] = range(2).map(() => decrypt(flip(encrypted.output, 0)));
    expect(decrypted.loadCycles).toBe(n / 32);
  });

  test('refuses a message that the software refuses', () => {
    const run = (message) => () => encryptor.run('encrypt', { publicKey, message });
    expectError(run(new Uint8Array(3)), 'ERR_LENGTH', /exactly \d+ bytes, got 3/);
    if (k % 8 > 0) expectError(run(toBytes(1n << BigInt(k), k)), 'ERR_MESSAGE', /too large/);
  });

  if (size === 'toy') {
    test('agrees on 360 words with from 0 to 11 errors', () => {
      const decoded = range(360).filter((label) => {
        const cipherText = keyed.withErrors(errorsWith(label % 12, [], label));
        const { output } = decrypt(cipherText);
        expect(shown(output)).toBe(shown(keyed.decrypt(cipherText)));
        return output !== null;
      });
      expect(decoded.filter((label) => label % 12 === t)).toHaveLength(30);
    });

    test('the port gives neither the key, nor an old message after a failure or a reset', async () => {
      const { core, device } = await junkCore('microeliece-decrypt', size);
      const good = { cipherText: keyed.withErrors(errorsWith(t, [], 'port')), secretKey };
      const readable = () => range(16).filter((region) => device.read(region, 8).some(Boolean));
      for (const spoil of [
        () => core.run('decrypt', { ...good, cipherText: flip(good.cipherText, 0) }),
        core.reset,
      ]) {
        core.run('decrypt', good);
        expect(readable()).toEqual([0]);
        spoil();
        expect(readable()).toEqual([]);
      }
    });

    test('agrees with the software on a key with any one byte damaged', () => {
      const cipherText = keyed.withErrors(errorsWith(t, [], 'damaged'));
      const outputs = range(secretKey.length).map(
        (byte) => decrypt(cipherText, flip(secretKey, 8 * byte + (byte % 8))).output,
      );
      expect(new Set(outputs.map((output) => output === null))).toEqual(new Set([true, false]));
    });
  }
});
