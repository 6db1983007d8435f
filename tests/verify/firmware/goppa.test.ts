// The Goppa firmware gives the library's bytes and errors: on the AVR under both compilers, and on the host.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { onAvr } from '../../../tools/firmware/avr/index.ts';
import { callsOf, verbsOf } from '../../../tools/firmware/families/goppa.ts';
import { onHost } from '../../../tools/firmware/native.ts';
import {
  goppaMcEliece2048 as mcEliece,
  goppaNiederreiter2048 as niederreiter,
} from '../../../ts/api/goppa/index.ts';
import { imageOf } from '../../../ts/cli/image/secret-image.ts';
import { range } from '../../classic/model.ts';
import { flip, fromHex, seeded, seedFor } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';

const vectors = JSON.parse(
  readFileSync(new URL('../../fixtures/goppa/vectors.json', import.meta.url), 'utf8'),
);
const join = (...parts) => new Uint8Array(Buffer.concat(parts));
const drawOf = (positions) => new Uint8Array(Uint16Array.from(positions).buffer);
const messageOf = (label) => seeded(label)(219).map((byte, i) => (i === 218 ? byte & 0x7f : byte));

function keysOf(kem, seed) {
  const keys = kem.keygen(seed);
  return { ...keys, image: imageOf(kem, keys.secretKey) };
}

/** What the firmware must answer, given the library's call and the lengths of its outputs. */
function expected(call, lengths, tape = new Uint8Array()) {
  const draws = [];
  let used = 0;
  const random = (length) => {
    draws.push(length);
    used += length;
    return tape.slice(used - length, used);
  };
  try {
    return { status: 'OK', outputs: call({ random }), draws };
  } catch ({ code }) {
    return { status: code, outputs: lengths.map((length) => new Uint8Array(length)), draws };
  }
}

/** Each call runs on the device and in the library, which must agree. It gives their answer. */
function inBoth(kem, device, { publicKey, secretKey, image }) {
  const calls = callsOf(kem, device.call);
  async function agree(running, wanted) {
    const { status, buffers, draws } = await running;
    expect({ status, outputs: buffers.slice(0, wanted.outputs.length), draws }).toEqual(wanted);
    return wanted;
  }
  const encapsulate = (options) => {
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey, options);
    return [cipherText, sharedSecret];
  };
  return {
    encapsulate: (tape) =>
      agree(
        calls.encapsulate({ memory: publicKey }, tape),
        expected(encapsulate, [kem.lengths.cipherText, 32], tape),
      ),
    decapsulate: (cipherText) =>
      agree(
        calls.decapsulate(cipherText, { memory: image }),
        expected(() => [kem.decapsulate(cipherText, secretKey)], [32]),
      ),
    encrypt: (message, tape) =>
      agree(
        calls.encrypt({ memory: publicKey }, message, tape),
        expected((options) => [kem.textbook.encrypt(publicKey, message, options)], [256], tape),
      ),
    decrypt: (cipherText) =>
      agree(
        calls.decrypt(cipherText, { memory: image }),
        expected(() => [kem.textbook.decrypt(cipherText, secretKey)], [219]),
      ),
  };
}

const expectStatus = async (running, status) => expect((await running).status).toBe(status);

/** An error that the library has no way to meet. */
async function expectRefusal(running, status, outputs = 1) {
  const result = await running;
  expect(result.status).toBe(status);
  expect(join(...result.buffers.slice(0, outputs)).some(Boolean)).toBe(false);
}

describe.each([mcEliece, niederreiter])('$name', (kem) => {
  const { seed, encapsulation, textbook } = vectors[kem.name];
  const keys = keysOf(kem, fromHex(seed));
  const others = range(ALL ? 12 : 2).map((label) => keysOf(kem, seedFor(kem, label)));
  const [tape, good] = [join(...encapsulation.draws.map(fromHex)), fromHex(encapsulation.cipherText)];
  const plenty = (label) => seeded(label)(4096);

  /** A ciphertext with errors at these 27 positions. */
  function withErrors(positions) {
    const random = () => drawOf(positions);
    if (kem === niederreiter) return kem.encapsulate(keys.publicKey, { random }).cipherText;
    return kem.textbook.encrypt(keys.publicKey, messageOf(positions), { random });
  }

  describe.each(['clang', 'gcc', 'host'])('%s', async (compiler) => {
    const isHost = compiler === 'host';
    const device = await (isHost ? onHost(kem.name) : onAvr(kem.name, verbsOf(kem), { compiler }));
    const [both, alone] = [inBoth(kem, device, keys), callsOf(kem, device.call)];
    /** An emulated call takes a quarter of a second. */
    const some = (cases, emulated) => (isHost ? cases : cases.slice(0, ALL ? 8 * emulated : emulated));
    /** Where there is a bare trapdoor, it shows the decoder's verdict, which the KEM's own check would hide. */
    const decode = kem === mcEliece ? both.decrypt : both.decapsulate;

    test('gives the frozen vectors', async () => {
      expect((await both.encapsulate(tape)).outputs).toEqual([good, fromHex(encapsulation.sharedSecret)]);
      expect((await both.decapsulate(good)).outputs).toEqual([fromHex(encapsulation.sharedSecret)]);
      expect((await both.decapsulate(flip(good, 0))).outputs).toEqual([
        fromHex(encapsulation.secretWithBit0Flipped),
      ]);
      if (kem !== mcEliece) return;
      const [message, cipherText] = [fromHex(textbook.message), fromHex(textbook.cipherText)];
      expect((await both.encrypt(message, join(...textbook.draws.map(fromHex)))).outputs).toEqual([
        cipherText,
      ]);
      expect((await both.decrypt(cipherText)).outputs).toEqual([message]);
    });

    test('agrees on seeded keys and draws', async () => {
      const cases = range(ALL ? 600 : 40).map((label) => [label, others[label % others.length]]);
      for (const [label, pair] of some(cases, 1)) {
        const other = inBoth(kem, device, pair);
        const [cipherText, secret] = (await other.encapsulate(plenty(label))).outputs;
        expect((await other.decapsulate(cipherText)).outputs).toEqual([secret]);
        if (!isHost) continue;
        await other.decapsulate(flip(cipherText, label % 297));
        await other.decapsulate(good);
        if (kem === mcEliece) await expectStatus(other.encrypt(messageOf(label), plenty(label)), 'OK');
      }
    });

    // One of the positions belongs to the element 0, where a locator of too few errors has a spare root.
    test('finds an error at every position, and accepts exactly 27', async () => {
      for (const first of some(
        range(79).map((i) => 2 + 26 * i),
        1,
      )) {
        const positions = [0, ...range(26).map((i) => Math.min(first, 2022) + i)];
        const cipherText = withErrors(positions);
        await expectStatus(decode(cipherText), 'OK');
        for (const bit of [0, 1])
          await expectStatus(decode(flip(cipherText, bit)), kem === mcEliece ? 'ERR_DECODING' : 'OK');
        if (kem === niederreiter) await both.encapsulate(drawOf(positions));
      }
    });

    test('rejects errors that are not its own, none, one, and noise', async () => {
      const zeros = new Uint8Array(good.length);
      const noise = range(20).map((label) => seeded(label)(good.length).fill(0, -1));
      for (const cipherText of some(
        [withErrors(range(27).map((i) => 271 + i)), zeros, flip(zeros, 1), ...noise],
        2,
      )) {
        await both.decapsulate(cipherText);
      }
    });

    test('rejects under keys that are noise, or whose polynomial has roots', async () => {
      const { length } = keys.secretKey;
      const damaged = [
        keys.secretKey.slice().fill(0, 32, 200),
        ...range(20).map((label) => seeded(label)(length)),
      ];
      for (const secretKey of some(damaged, 1)) {
        await inBoth(kem, device, {
          secretKey,
          image: join(secretKey, keys.image.subarray(length)),
        }).decapsulate(good);
      }
    });

    test('refuses a wiped key, an erased one, and one written in part', async () => {
      const wiped = Object.fromEntries(
        Object.entries(keys).map(([name, { length }]) => [name, new Uint8Array(length)]),
      );
      const none = inBoth(kem, device, wiped);
      await expectStatus(none.encapsulate(tape), 'ERR_PUBLIC_KEY');
      await expectStatus(none.decapsulate(good), 'ERR_SECRET_KEY');
      if (kem === mcEliece) {
        await expectStatus(none.encrypt(messageOf(0), tape), 'ERR_PUBLIC_KEY');
        await expectStatus(none.decrypt(good), 'ERR_SECRET_KEY');
      }
      for (const start of [0, -32]) {
        const erased = (bytes) => ({ memory: bytes.slice().fill(0xff, start) });
        await expectRefusal(alone.encapsulate(erased(keys.publicKey), tape), 'ERR_PUBLIC_KEY', 2);
        await expectRefusal(alone.decapsulate(good, erased(keys.image)), 'ERR_SECRET_KEY');
      }
    });

    test('stops at a failing read, with no output', async () => {
      const [toSend, toReceive] = kem === mcEliece ? [877, 984] : [298, 45];
      const failing = (count) => some([1, 0, 40, count - 1, ...range(Math.min(count, 100))], 3);
      for (const failsAt of failing(toSend)) {
        const key = { memory: keys.publicKey, failsAt };
        await expectRefusal(alone.encapsulate(key, tape), 'ERR_READ', 2);
        if (kem === mcEliece && failsAt < 2)
          await expectRefusal(alone.encrypt(key, messageOf(0), tape), 'ERR_READ');
      }
      for (const failsAt of failing(toReceive)) {
        const key = { memory: keys.image, failsAt };
        await expectRefusal(alone.decapsulate(good, key), 'ERR_READ');
        if (kem === mcEliece && failsAt < 2) await expectRefusal(alone.decrypt(good, key), 'ERR_READ');
      }
    });

    test('stops at a failing random source, and after 256 draws that repeat a position', async () => {
      const send = kem === mcEliece ? (bytes) => both.encrypt(messageOf(0), bytes) : both.encapsulate;
      await expectStatus(both.encapsulate(new Uint8Array()), 'ERR_RANDOM');
      await expectStatus(send(new Uint8Array(54)), 'ERR_RANDOM');
      const stuck = await send(new Uint8Array(54 * 257));
      expect([stuck.status, stuck.draws.length]).toEqual(['ERR_RANDOM', 256]);
    });

    if (kem === mcEliece) {
      test.runIf(isHost || ALL)('gives up on a message whose errors always repeat', async () => {
        const unlucky = range(99)
          .map((label) => seeded(label)(219))
          .find(
            (draw) =>
              expected((options) => kem.encapsulate(keys.publicKey, options), [], draw).draws.length > 1,
          );
        const stuck = await both.encapsulate(join(...Array(257).fill(unlucky)));
        expect([stuck.status, stuck.draws.length]).toEqual(['ERR_RANDOM', 256]);
      });

      test('refuses a message with its spare bit set', () =>
        expectStatus(both.encrypt(flip(messageOf(0), 1751), tape), 'ERR_MESSAGE'));

      test("refuses a secret key without its matrix, or with another key's", async () => {
        const { length } = keys.secretKey;
        const mixed = join(keys.image.subarray(0, length + 32), others[0].image.subarray(length + 32));
        for (const memory of [keys.image.slice().fill(0xff, length), mixed]) {
          await expectRefusal(alone.decrypt(good, { memory }), 'ERR_SECRET_KEY');
        }
      });
    } else {
      test('refuses spare bits in the ciphertext, and in any row of the public key', async () => {
        for (const bit of range(7))
          await expectStatus(both.decapsulate(flip(good, 297 + bit)), 'ERR_CIPHERTEXT');
        for (const row of some([0, 296, ...range(297)], 2)) {
          const publicKey = flip(keys.publicKey, 1752 * row + 1751);
          const result = alone.encapsulate({ memory: publicKey }, tape);
          expect(expected(() => kem.encapsulate(publicKey), []).status).toBe('ERR_PUBLIC_KEY');
          await expectRefusal(result, 'ERR_PUBLIC_KEY', 2);
        }
      });
    }
  });
});
