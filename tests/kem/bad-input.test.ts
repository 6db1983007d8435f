import { runInNewContext } from 'node:vm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { KemError } from '../../ts/api/index.ts';
import { expectError, hex, seeded, seedFor, sha256 } from '../support/bytes.ts';
import { hybrids, smallKems } from '../support/kems.ts';

function atOffset(bytes) {
  const larger = new Uint8Array(bytes.length + 9).fill(0xaa);
  larger.set(bytes, 3);
  return larger.subarray(3, 3 + bytes.length);
}

function shared(bytes) {
  const view = new Uint8Array(new SharedArrayBuffer(bytes.length));
  view.set(bytes);
  return view;
}

function detached(bytes, wrap) {
  const { buffer } = Uint8Array.from(bytes);
  const value = wrap(buffer);
  structuredClone(buffer, { transfer: [buffer] });
  return value;
}

const FORMS = {
  'a Buffer': (bytes) => Buffer.from(bytes),
  'a view at an odd offset': atOffset,
  'an ArrayBuffer': (bytes) => bytes.slice().buffer,
  'a DataView': (bytes) => new DataView(atOffset(bytes).buffer, 3, bytes.length),
  'a view of wider elements': (bytes) =>
    new (bytes.length % 2 ? Int8Array : Uint16Array)(bytes.slice().buffer),
  'a view of shared memory': shared,
  "another realm's array": (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes }),
  "another realm's buffer": (bytes) => runInNewContext('Uint8Array.from(bytes).buffer', { bytes }),
};

const text = (string) => new TextEncoder().encode(string);
const WRONG = [
  ['a string', (bytes) => hex(bytes), 'ERR_ARGUMENT', /must be bytes .* got a string/],
  ['null', () => null, 'ERR_ARGUMENT', /got null/],
  ['a number', () => 32, 'ERR_ARGUMENT', /got a number/],
  ['an array of numbers', (bytes) => [...bytes.subarray(0, 32)], 'ERR_ARGUMENT', /got an Array/],
  ['a promise', (bytes) => Promise.resolve(bytes), 'ERR_ARGUMENT', /got a Promise/],
  [
    'a false ArrayBuffer',
    () => ({ [Symbol.toStringTag]: 'ArrayBuffer', length: 32 }),
    'ERR_ARGUMENT',
    /must be bytes/,
  ],
  [
    'a detached array',
    (bytes) => detached(bytes, (buffer) => new Uint8Array(buffer)),
    'ERR_ARGUMENT',
    /detached/,
  ],
  [
    'a detached DataView',
    (bytes) => detached(bytes, (buffer) => new DataView(buffer)),
    'ERR_ARGUMENT',
    /detached/,
  ],
  ['a detached buffer', (bytes) => detached(bytes, (buffer) => buffer), 'ERR_ARGUMENT', /detached/],
  ['nothing', () => new Uint8Array(), 'ERR_LENGTH', /of \d+ bytes, got 0: it is empty/],
  ['a byte too few', (bytes) => bytes.subarray(1), 'ERR_LENGTH', /1 byte too short|the length of/],
  [
    'a byte too many',
    (bytes) => Buffer.concat([bytes, Buffer.of(0)]),
    'ERR_LENGTH',
    /1 byte too long|the length of/,
  ],
  ['hex', (bytes) => text(hex(bytes)), 'ERR_LENGTH', /hex text/],
  ['base64', (bytes) => text(Buffer.from(bytes).toString('base64')), 'ERR_LENGTH', /base64 text/],
  ['PEM', () => text('-----BEGIN PUBLIC KEY-----\nAAAA\n'.repeat(9)), 'ERR_LENGTH', /PEM text/],
  ['DER', () => Uint8Array.of(0x30, 0x82, 1, 1, ...Array(257).fill(7)), 'ERR_LENGTH', /DER/],
];

describe.each([...smallKems, ...hybrids])('$name', (kem) => {
  const seed = seedFor(kem, 'inputs');
  const { publicKey, secretKey } = kem.keygen(seed);
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random: seeded('inputs') });
  const options = () => ({ random: seeded('inputs') });
  /** Each place that takes bytes: the good input, the call, and its result. */
  const places = [
    [seed, (input) => kem.keygen(input).secretKey, secretKey],
    [secretKey, (input) => kem.getPublicKey(input), publicKey],
    [publicKey, (input) => kem.encapsulate(input, options()).cipherText, cipherText],
    [publicKey, (input) => kem.loadPublicKey(input).encapsulate(options()).cipherText, cipherText],
    [cipherText, (input) => kem.decapsulate(input, secretKey), sharedSecret],
    [secretKey, (input) => kem.decapsulate(cipherText, input), sharedSecret],
    [secretKey, (input) => kem.loadSecretKey(input).decapsulate(cipherText), sharedSecret],
    [cipherText, (input) => kem.loadSecretKey(secretKey).decapsulate(input), sharedSecret],
  ];

  afterEach(() => {
    vi.restoreAllMocks();
    const sent = kem.encapsulate(publicKey);
    expect(kem.decapsulate(sent.cipherText, secretKey), 'the library works afterwards').toEqual(
      sent.sharedSecret,
    );
  });

  test.each(Object.entries(FORMS))('takes %s everywhere, and leaves it as it was', (_, form) => {
    for (const [bytes, call, expected] of places) {
      const input = form(bytes);
      expect(sha256(call(input))).toBe(sha256(expected));
      expect(sha256(ArrayBuffer.isView(input) ? input : new Uint8Array(input))).toBe(sha256(bytes));
    }
  });

  test.each(WRONG)('refuses %s everywhere', async (_, spoil, code, message) => {
    for (const [bytes, call] of places) expectError(() => call(spoil(bytes)), code, message);
    await expect(kem.keygenAsync({ seed: spoil(seed) })).rejects.toMatchObject({ code });
  });

  test('refuses a missing argument', () => {
    for (const [, call] of places.slice(1))
      expectError(() => call(undefined), 'ERR_ARGUMENT', /got undefined/);
  });

  // Then any bytes of that length are a key.
  const keyIsSeed = kem.lengths.secretKey === kem.lengths.seed;

  test('says when keys or arguments are swapped', () => {
    expectError(() => kem.encapsulate(secretKey), 'ERR_LENGTH', /secret key; are .* swapped/);
    expectError(() => kem.decapsulate(cipherText, publicKey), 'ERR_LENGTH', /public key.*swapped/);
    expectError(() => kem.decapsulate(secretKey, cipherText), 'ERR_LENGTH', /secret key.*swapped/);
    if (!keyIsSeed) expectError(() => kem.getPublicKey(seed), 'ERR_LENGTH', /length of a seed/);
  });

  test('refuses keys of all zeros', () => {
    const keys = keyIsSeed ? [publicKey] : [publicKey, secretKey];
    for (const [bytes, call] of places.filter(([bytes]) => keys.includes(bytes))) {
      const code = bytes === publicKey ? 'ERR_PUBLIC_KEY' : 'ERR_SECRET_KEY';
      expectError(() => call(new Uint8Array(bytes.length)), code, /all zeros/);
    }
  });

  test('ignores no argument or option', async () => {
    expectError(
      () => kem.encapsulate(publicKey, seed),
      'ERR_ARGUMENT',
      /options \{ random \}, got a Uint8Array/,
    );
    expectError(() => kem.encapsulate(publicKey, { seed }), 'ERR_ARGUMENT', /no option "seed"/);
    expectError(
      () => kem.encapsulate(publicKey, { random: seed }),
      'ERR_ARGUMENT',
      /random must be a function/,
    );
    expectError(() => kem.loadPublicKey(publicKey).encapsulate(publicKey), 'ERR_ARGUMENT', /options/);
    expectError(() => kem.keygen({ seed }), 'ERR_ARGUMENT', /got an object/);
    for (const call of [
      () => kem.keygen(seed, seed),
      () => kem.getPublicKey(secretKey, 1),
      () => kem.encapsulate(publicKey, {}, 1),
      () => kem.decapsulate(cipherText, secretKey, publicKey),
      () => kem.loadPublicKey(publicKey, {}),
      () => kem.loadSecretKey(secretKey, {}),
      () => kem.loadSecretKey(secretKey).decapsulate(cipherText, secretKey),
    ]) {
      expectError(call, 'ERR_ARGUMENT', /an argument too many/);
    }
    for (const wrong of [seed, null, { sede: seed }, { signal: true }, { onProgress: 1 }]) {
      await expect(kem.keygenAsync(wrong)).rejects.toMatchObject({ code: 'ERR_ARGUMENT' });
    }
  });

  test("checks a random source's results, and passes its errors on", () => {
    const withSource = (random) => () => kem.encapsulate(publicKey, { random });
    expectError(
      withSource((length) => new Uint8Array(length - 1)),
      'ERR_RANDOM',
      /must return \d+ bytes, got \d+/,
    );
    expectError(
      withSource((length) => new Uint8Array(length + 1)),
      'ERR_RANDOM',
      /must return/,
    );
    expectError(
      withSource(async (length) => new Uint8Array(length)),
      'ERR_RANDOM',
      /got a Promise/,
    );
    const failure = new TypeError('no entropy');
    expect(
      withSource(
        vi.fn().mockImplementation(() => {
          throw failure;
        }),
      ),
    ).toThrow(failure);
  });

  test('notices a key that its random source takes away', () => {
    const copy = publicKey.slice();
    const loaded = kem.loadPublicKey(publicKey);
    const after = (act) => ({
      random: (length) => {
        act();
        return crypto.getRandomValues(new Uint8Array(length));
      },
    });
    const transfer = () => copy.length > 0 && structuredClone(copy, { transfer: [copy.buffer] });
    expectError(() => kem.encapsulate(copy, after(transfer)), 'ERR_ARGUMENT', /detached/);
    expectError(() => loaded.encapsulate(after(loaded.destroy)), 'ERR_KEY_DESTROYED');
  });

  test('makes nothing up when system randomness fails', () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation(() => {
      throw new Error('no entropy');
    });
    const drainPool = () => Array.from({ length: 10_000 }, () => kem.encapsulate(publicKey));
    expectError(drainPool, 'ERR_RANDOM', /no entropy/);
    expectError(drainPool, 'ERR_RANDOM', /no entropy/);
  });

  test('a destroyed key says so, and may be destroyed again', () => {
    const [sender, receiver] = [kem.loadPublicKey(publicKey), kem.loadSecretKey(secretKey)];
    for (const key of [sender, receiver, sender, receiver]) key.destroy();
    expectError(() => sender.encapsulate(), 'ERR_KEY_DESTROYED', /public key was destroyed/);
    expectError(() => receiver.decapsulate(cipherText), 'ERR_KEY_DESTROYED', /secret key was destroyed/);
    expect(() => sender.encapsulate()).toThrow(KemError);
  });
});
