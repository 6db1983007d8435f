// The Niederreiter cores on chosen inputs, against the software and the model of docs/goppa.md.
import { describe, expect, test } from 'vitest';
import { kems } from '../../ts/hw/cores/niederreiter/index.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { range } from '../classic/model.ts';
import { onesOf, wordWith } from '../goppa/code-model.ts';
import { decode, encode, extremeStream, fromStream, toStream } from '../goppa/encoder-model.ts';
import { model, STREAMS } from '../goppa/model.ts';
import { flip, hex, seeded, seedFor } from '../support/bytes.ts';

const cyclesOf = ({ phases }) => Object.fromEntries(phases.map(({ name, cycles }) => [name, cycles]));

/** Labels of errors for which Euclid's algorithm meets a leading zero in that phase. */
const DROPS = { full: { invert: 224, euclid: 40 }, toy: { invert: 226, euclid: 269 } };

describe.each(['full', 'toy'])('at %s size', async (size) => {
  const kem = kems[size];
  const encryptor = await loadCore('niederreiter-encrypt', { size });
  const decryptor = await loadCore('niederreiter-decrypt', { size });
  const oracle = model(kem.name);
  const { m, n, t } = oracle;
  const [messageBytes, paddingBytes] = STREAMS[n];
  // The toy support of this key has the first three elements of the search, and the last.
  const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'hardware 16'));
  const { support, withErrors } = oracle.keyed(oracle.attempt(secretKey.slice(0, 32)), publicKey);

  /** `weight` positions: the chosen ones, and then seeded ones. */
  function errors(weight, chosen = [], label = 0) {
    const random = seeded(label);
    const others = range(3).flatMap(() => onesOf(oracle.drawErrors(random)));
    return [...new Set([...chosen, ...others])].slice(0, weight).sort((a, b) => a - b);
  }
  const inputWith = (positions) => ({ cipherText: withErrors(wordWith(positions)), secretKey });

  function decrypt(input) {
    const result = decryptor.run('decrypt', input);
    expect(result.output).toEqual(decryptor.software('decrypt', input));
    return result;
  }

  function expectMessage(positions) {
    const result = decrypt(inputWith(positions));
    expect(result.output).toEqual(fromStream(decode(positions, n), messageBytes));
    return result;
  }

  const streams = {
    zeros: '',
    'ones, which end in a run of forced errors': '1'.repeat(8 * (messageBytes + paddingBytes)),
    'alternating bits': '10'.repeat(4 * (messageBytes + paddingBytes)),
    'the shortest stream': extremeStream(n, t, 1),
    'the longest stream': extremeStream(n, t, -1),
  };

  test.each(Object.keys(streams))('encodes and decodes %s', (name) => {
    const bytes = fromStream(streams[name], messageBytes + paddingBytes);
    const input = {
      publicKey,
      message: bytes.slice(0, messageBytes),
      random: () => bytes.slice(messageBytes),
    };
    const positions = encode(toStream(bytes), n, t);
    const { output } = encryptor.run('encrypt', input);
    expect(hex(output)).toBe(hex(encryptor.software('encrypt', input)));
    expect(hex(output)).toBe(hex(withErrors(wordWith(positions))));
    expect(expectMessage(positions).output).toEqual(input.message);
  });

  test('encodes in a cycle for each bit and each forced error, and two more', () => {
    const cyclesFor = (byte) => {
      const filled = (length) => new Uint8Array(length).fill(byte);
      return encryptor.run('encrypt', { publicKey, message: filled(messageBytes), random: filled }).cycles;
    };
    const first = range(t);
    const last = first.map((i) => n - t + i);
    expect(cyclesFor(0)).toBe(decode(first, n).length + 2);
    expect(cyclesFor(255)).toBe(decode(last, n).length + t + 2);
  });

  test('pads with system randomness by default', () => {
    const message = seeded('message')(messageBytes);
    const outputs = range(12).map(() => encryptor.run('encrypt', { publicKey, message }).output);
    expect(new Set(outputs.map(hex)).size).toBeGreaterThan(1);
    expect(kem.textbook.decrypt(outputs[0], secretKey)).toEqual(message);
  });

  test('finds errors at the edges of the word and of the search', () => {
    // The search starts with 0, 1 and 2, so those roots come in consecutive cycles. It ends with 1/2.
    const elements = [0, 1, 2, oracle.ring.inv(2)].map((element) => support.indexOf(element));
    expect(elements).not.toContain(-1);
    for (const chosen of [
      elements,
      ...elements.map((position) => [position]),
      [0, m * t - 1, m * t, n - 1],
    ]) {
      expectMessage(errors(t, chosen));
    }
  });

  test.each(['invert', 'euclid'])('passes over a leading zero in the phase %s', (phase) => {
    const positions = errors(t, [], DROPS[size][phase]);
    const run = decryptor.start('decrypt', inputWith(positions));
    expect(run.until('degreeDrop')).toBe(true);
    expect(run.phase).toBe(phase);
    expectMessage(positions);
  });

  test('gives up on a zero syndrome without a search', () => {
    const { output, phases } = decrypt(inputWith([]));
    expect(output).toBeNull();
    expect(phases.map(({ name }) => name)).toEqual(['unscramble', 'invert', 'sort']);
  });

  test('finds too few errors, and fails', () => {
    const few = range(t - 1).map((i) => errors(i + 1, [], i));
    for (const positions of [[support.indexOf(0)], errors(t - 1, [support.indexOf(0)]), ...few]) {
      const run = decryptor.start('decrypt', inputWith(positions));
      const found = [];
      while (run.until('insert')) found.push(Number(run.read('rootPosition')));
      expect(found.sort((a, b) => a - b)).toEqual(positions);
      expect(run.read('message')).toBe(0n);
      expect(decrypt(inputWith(positions)).output).toBeNull();
    }
  });

  test('agrees with the software on too many errors and on damage', () => {
    const good = inputWith(errors(t));
    const inputs = [
      ...range(size === 'toy' ? 1500 : 10).map((i) => inputWith(errors(t + 1 + (i % t), [], i))),
      ...[0, 31, m * t - 1].map((bit) => ({ ...good, cipherText: flip(good.cipherText, bit) })),
      // A bit of g, and one of the support's network.
      ...[8 * 40, 8 * (40 + 2 * t) + 5].map((bit) => ({ ...good, secretKey: flip(secretKey, bit) })),
    ];
    const decoded = inputs.filter((input) => decrypt(input).output !== null).length;
    expect(decoded).toBeLessThan(inputs.length / 4);
    // At the toy size a word is now and then within t of another codeword. More often the locator has t
    // roots, of which some belong to no position.
    if (size === 'toy') expect(decoded).toBeGreaterThan(0);
  });

  test('keeps the schedule that the RTL describes', () => {
    const euclid = (divisions) => divisions * (m + 8) + m + 2;
    expect(cyclesOf(expectMessage(errors(t)))).toEqual({
      unscramble: m * t + 2,
      invert: euclid(t - 1),
      'square root': t + (t >> 1) + 2,
      euclid: euclid(t - 1 - (t >> 1)),
      locator: 2,
      search: 2 ** m,
      sort: 3,
      decode: 8 * messageBytes,
    });
  });
});

test.each([
  ['encrypt', 200],
  ['decrypt', 14_500],
])('the mean of 20 cases of %s is within 5 percent of the paper’s %d cycles', async (operation, paper) => {
  const core = await loadCore(`niederreiter-${operation}`);
  let total = 0;
  for (const seed of range(20)) {
    const { input, expected } = core.example(operation, seed);
    const { output, cycles } = core.run(operation, input);
    expect(output).toEqual(expected);
    total += cycles;
  }
  expect(total / 20).toBeLessThanOrEqual(1.05 * paper);
});
