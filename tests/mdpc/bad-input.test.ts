// What is particular to these schemes. tests/kem has the checks that all KEMs share.
import { describe, expect, test } from 'vitest';
import { checkSecretKey } from '../../ts/api/inputs.ts';
import { expectError, flip, seeded, seedFor } from '../support/bytes.ts';
import { schemeOf } from '../support/kems.ts';
import { allSets, bikeSets, paperSets } from './sets.ts';

function fixture(kem) {
  const keys = kem.keygen(seedFor(kem, 'bad input'));
  const { cipherText } = kem.encapsulate(keys.publicKey, { random: seeded('bad input') });
  const message = kem.textbook?.decrypt(cipherText, keys.secretKey);
  const refusing = (code, calls) => (input, pattern) => {
    for (const call of calls.filter(Boolean)) expectError(() => call(input), code, pattern);
  };
  return {
    ...keys,
    cipherText,
    message,
    refusePublicKey: refusing('ERR_PUBLIC_KEY', [
      kem.encapsulate,
      kem.loadPublicKey,
      kem.textbook && ((key) => kem.textbook.encrypt(key, message)),
    ]),
    refuseSecretKey: refusing('ERR_SECRET_KEY', [
      kem.getPublicKey,
      kem.loadSecretKey,
      (key) => kem.decapsulate(cipherText, key),
      kem.textbook && ((key) => kem.textbook.decrypt(cipherText, key)),
    ]),
  };
}

/** Every spare bit of so many blocks. */
const spareBits = ({ r, bytes }, length) =>
  Array.from({ length: 8 * length }, (_, bit) => bit).filter((bit) => bit % (8 * bytes) >= r);

test.each(allSets)('$name refuses a public key with a spare bit, or of even weight', ({ kem, model }) => {
  const { publicKey, refusePublicKey } = fixture(kem);
  for (const bit of spareBits(model, model.bytes)) refusePublicKey(flip(publicKey, bit), /padding bit/);
  for (const bit of [0, model.r - 1]) refusePublicKey(flip(publicKey, bit), /even number of ones/);
});

describe.each(paperSets)('$name', ({ kind, kem, model }) => {
  const { publicKey, secretKey, cipherText, message, refuseSecretKey } = fixture(kem);
  const { encrypt, decrypt, lengths } = kem.textbook;

  test('refuses a secret key whose positions repeat, fall or pass r', () => {
    const positions = new Uint16Array(secretKey.buffer);
    const changed = (i, value) => new Uint8Array(positions.with(i, value).buffer);
    for (const b of [0, 1]) {
      const [first, last] = [b * model.d, (b + 1) * model.d - 1];
      const pattern = new RegExp(`h${b} must have weight ${model.d}`);
      refuseSecretKey(changed(first, positions[first + 1]), pattern);
      for (const value of [positions[last - 1], 0, model.r, 0xffff])
        refuseSecretKey(changed(last, value), pattern);
    }
  });

  test('refuses a spare bit in a ciphertext or a message', () => {
    for (const bit of spareBits(model, cipherText.length)) {
      for (const call of [kem.decapsulate, decrypt]) {
        expectError(() => call(flip(cipherText, bit), secretKey), 'ERR_CIPHERTEXT', /padding bit/);
      }
    }
    for (const bit of spareBits(model, message.length)) {
      expectError(
        () => encrypt(publicKey, flip(message, bit)),
        'ERR_MESSAGE',
        new RegExp(`Byte ${bit >> 3} `),
      );
    }
  });

  test('refuses a message of any other length', () => {
    expect(lengths).toEqual({ message: (kind === 'McEliece' ? 1 : 2) * model.bytes });
    for (let length = 0; length <= lengths.message + 1; length++) {
      if (length === lengths.message) continue;
      expectError(() => encrypt(publicKey, new Uint8Array(length)), 'ERR_LENGTH', /a message of exactly/);
    }
  });

  test('textbook ignores no argument', () => {
    expectError(() => encrypt(publicKey, 'text'), 'ERR_ARGUMENT', /must be bytes/);
    expectError(() => encrypt(publicKey, message, { seed: message }), 'ERR_ARGUMENT', /no option/);
    expectError(() => encrypt(publicKey, message, {}, 1), 'ERR_ARGUMENT', /too many/);
    expectError(() => decrypt(cipherText, secretKey, publicKey), 'ERR_ARGUMENT', /too many/);
    expectError(() => decrypt(secretKey, cipherText), 'ERR_LENGTH', /swapped/);
  });

  if (kind === 'Niederreiter') {
    test('refuses a message whose weight is not t', () => {
      const one = 8 * message.findIndex((byte) => byte & 1);
      const zero = 8 * message.indexOf(0);
      expectError(
        () => encrypt(publicKey, flip(message, one)),
        'ERR_MESSAGE',
        new RegExp(`has ${model.t - 1}\\.`),
      );
      expectError(
        () => encrypt(publicKey, flip(message, zero)),
        'ERR_MESSAGE',
        new RegExp(`has ${model.t + 1}\\.`),
      );
    });
  }
});

describe.each(bikeSets)('$name', ({ kem, model }) => {
  const { secretKey, cipherText, refuseSecretKey } = fixture(kem);

  test('refuses a secret key of the wrong weight, or with a spare bit', () => {
    for (const bit of spareBits(model, 2 * model.bytes)) refuseSecretKey(flip(secretKey, bit), /padding bit/);
    refuseSecretKey(flip(secretKey, model.r - 1), /h0 must have weight/);
    refuseSecretKey(flip(secretKey, 8 * model.bytes), /h1 must have weight/);
    refuseSecretKey(secretKey.with(secretKey.findIndex(Boolean), 0), /h0 must have weight/);
  });

  test("names a key in liboqs's layout, and says how to convert it", () => {
    const long = new Uint8Array(8 * model.d + 3 * model.bytes + 32).fill(200);
    const advice = `liboqs's layout; keep its bytes ${8 * model.d} to ${8 * model.d + 2 * model.bytes - 1} and`;
    expectError(() => kem.decapsulate(cipherText, long), 'ERR_LENGTH', new RegExp(advice));
  });
});

test("names another set's key or ciphertext", () => {
  const [{ kem }, , { kem: larger }] = paperSets;
  expectError(() => kem.loadSecretKey(larger.keygen().secretKey), 'ERR_LENGTH', /secret key for r = 9857/);
  expectError(
    () => kem.encapsulate(bikeSets[0].kem.keygen().publicKey),
    'ERR_LENGTH',
    /a bike1v51 public key/,
  );
});

// The leak check sees only the module, and these checks run before it.
test.each([paperSets[0], bikeSets[0]])(
  '$name reads the same bytes of any secret key to check it',
  ({ kem }) => {
    const reads = Array.from({ length: 12 }, (_, i) => {
      const { secretKey } = kem.keygen(seedFor(kem, i));
      const indices = [];
      const watch = (bytes) =>
        new Proxy(bytes, {
          get(_, key) {
            indices.push(key);
            return key === 'subarray' ? (...range) => watch(bytes.subarray(...range)) : bytes[key];
          },
        });
      checkSecretKey(schemeOf(kem), watch(secretKey));
      return indices.join();
    });
    expect(reads[0].length).toBeGreaterThan(kem.lengths.secretKey);
    expect(new Set(reads).size).toBe(1);
  },
);
