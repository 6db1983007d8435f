import { createCipheriv } from 'node:crypto';
import { cmac as nobleCmac } from '@noble/ciphers/aes.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cmac, decryptBlocks, encryptBlocks } from '../../ts/api/mdpc/aes.ts';
import { seal } from '../../ts/api/mdpc/hybrid.ts';
import frozen from '../fixtures/mdpc/vectors.json' with { type: 'json' };
import { flip, fromHex, hex, seeded, seedFor, sha256 } from '../support/bytes.ts';
import { schemeOf } from '../support/kems.ts';
import { sampleFor } from './model.ts';
import { concat, fromPositions } from './ring-model.ts';
import { hybridSets } from './sets.ts';

const text = (string) => new TextEncoder().encode(string);
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    ({ name, code, message }) => ({ name, code, message }),
  );
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test.each([
  [16, '070a16b46b4d4144f79bdd9dd04a287c'],
  [64, '51f0bebf7e3b9d92fc49741779363cfe'],
])('AES-CMAC of %d bytes is as in RFC 4493', async (length, tag) => {
  const message = fromHex(
    '6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51' +
      '30c81c46a35ce411e5fbc1191a0a52eff69f2445df4f9b17ad2b417be66c3710',
  );
  const key = fromHex('2b7e151628aed2a6abf7158809cf4f3c');
  expect(hex(await cmac(key, new Uint8Array(0), message.subarray(0, length)))).toBe(tag);
});

test.each([16, 1 << 20, (2 << 20) + 16])(
  'AES on %d bytes agrees with other libraries, in pieces of at most 1 MiB',
  async (length) => {
    const sizes = ['encrypt', 'decrypt'].map((way) => vi.spyOn(crypto.subtle, way).mock.calls);
    for (const bits of [128, 256]) {
      const [key, iv, plain] = [bits / 8, 16, length].map(seeded('aes'));
      const blocks = plain.slice();
      await encryptBlocks(key, iv, blocks);
      expect(sha256(blocks)).toBe(sha256(createCipheriv(`aes-${bits}-cbc`, key, iv).update(plain)));
      expect(await cmac(key, iv, blocks)).toEqual(nobleCmac(Buffer.concat([iv, blocks]), key));
      await decryptBlocks(key, iv, blocks);
      expect(sha256(blocks)).toBe(sha256(plain));
    }
    expect(Math.max(...sizes.flat().map(([, , data]) => data.length))).toBe(Math.min(length, 1 << 20) + 16);
  },
);

test('the worked example of the wire format', async () => {
  const [{ kem, model }] = hybridSets;
  const powers = (base, count, modulus) =>
    Array.from({ length: count }, (_, i) => Number(BigInt(base) ** BigInt(i + 1) % BigInt(modulus)));
  const h = [7, 11].map((base) => fromPositions(powers(base, 45, 4801)));
  const { secretKey } = model.keysOf(h, new Uint8Array(32));
  const publicKey = kem.getPublicKey(secretKey);
  expect(sha256(publicKey)).toBe('79c3d792041810dcd32b054749b1b99aee2de9bb870a0f572047d175327cde0f');

  const errors = powers(7, 84, 9601);
  const draws = [sampleFor(errors, 9602), Uint8Array.from({ length: 16 }, (_, i) => i)];
  const sealed = await seal(schemeOf(kem), publicKey, text('abc'), () => draws.shift());
  expect(hex(sealed.subarray(601, -16))).toBe(
    'c7a133d330fbf62867e48b1306f36cd23faa3699ff16cb6779614f5fb5b3d9c1',
  );
  expect(sha256(sealed)).toBe('51fb045af35617b94dea1d09e0b6bbe756519ec3877de1e9dc135a1323ae3df9');
  expect(await kem.loadSecretKey(secretKey).open(sealed)).toEqual(text('abc'));
  expect(model.decode(model.syndrome(model.split(errors), h), h).weights).toEqual([1912, 1462, 979, 127, 0]);
});

describe.each(hybridSets)('$name', ({ name, kem, model }) => {
  const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'hybrid'));
  const open = (sealed, key = secretKey) => kem.loadSecretKey(key).open(sealed);
  const R = model.bytes;

  test('seals as the model does, and opens the frozen message', async () => {
    const message = seeded('message')(40);
    const sealed = await seal(schemeOf(kem), publicKey, message, seeded('seal'));
    expect(sealed).toEqual(model.seal(publicKey, message, seeded('seal')));
    expect(await open(fromHex(frozen[name].sealed), fromHex(frozen[name].secretKey))).toEqual(text('abc'));
  });

  test('every length from 0 comes back, with its zeros and whatever looks like padding', async () => {
    for (const length of [...Array(34).keys(), 100_000]) {
      const zeros = new Uint8Array(length);
      const likePadding = zeros.map(() => 16 - (length % 16));
      for (const message of length ? [zeros, zeros.with(0, 1), zeros.with(-1, 1), likePadding] : [zeros]) {
        const sealed = await kem.seal(publicKey, message);
        expect(sealed.length).toBe(R + 32 + 16 * (Math.floor(length / 16) + 1));
        expect(hex(await open(sealed))).toBe(hex(message));
      }
    }
  });

  test('every forgery gives one error', async () => {
    const sealed = await kem.seal(publicKey, seeded('forged')(20));
    const [syndrome, iv] = [sealed.subarray(0, R), sealed.subarray(-16)];
    const undecodable = flip(syndrome, 0);
    const forgeries = [
      ...[0, model.r - 1, model.r, 8 * R - 1].map((bit) => flip(sealed, bit)),
      ...Array.from({ length: 64 }, (_, i) => flip(sealed, 8 * (R + i) + (i % 8))),
      ...[0, 1, R, R + 32, R + 48, sealed.length - 1].map((length) => sealed.subarray(0, length)),
      concat(sealed, [0]),
      concat(sealed, iv),
      await kem.seal(kem.keygen().publicKey, text('for someone else')),
      // A right tag on wrong padding.
      model.seal(publicKey, new Uint8Array(16), seeded('padding'), false),
      // Keys that anyone could derive for a syndrome that does not decode, or decodes to too few errors.
      model.wrap(undecodable, model.hybridKeys(0, [], undecodable), iv, text('abc')),
      model.seal(publicKey, text('abc'), (length) => new Uint8Array(length)).fill(0, 0, R),
      model.wrap(
        new Uint8Array(R),
        model.hybridKeys(1, new Uint8Array(2 * R), new Uint8Array(R)),
        iv,
        text('abc'),
      ),
    ];
    const message = `This ${name} message does not open: it is damaged or forged, or was sealed for another key`;
    for (const forgery of forgeries) {
      expect(await failure(open(forgery))).toEqual({ name: 'KemError', code: 'ERR_SEAL_BROKEN', message });
    }
  });

  test('the fallback keys are those of the format, and come from z', async () => {
    const syndrome = model.pack(model.unpack(seeded('undecodable')(R)));
    const keys = model.hybridKeys(0, secretKey.subarray(-32), syndrome);
    const sealed = model.wrap(syndrome, keys, new Uint8Array(16), text('abc'));
    expect(await open(sealed)).toEqual(text('abc'));
    const otherZ = flip(secretKey, 8 * secretKey.length - 1);
    expect(await failure(open(sealed, otherZ))).toMatchObject({ code: 'ERR_SEAL_BROKEN' });
  });
});

describe('as a caller meets it', () => {
  const [{ kem }] = hybridSets;
  const { publicKey, secretKey } = kem.keygen();

  test('each seal is fresh, and inputs may be overwritten as soon as the call returns', async () => {
    const [key, message] = [Buffer.from(publicKey), Buffer.from('abc')];
    const pending = [kem.seal(key, message), kem.seal(key, message)];
    for (const bytes of [key, message]) bytes.fill(0);
    const [sealed, other] = await Promise.all(pending);
    for (const part of [[0, 601], [-16]]) expect(sealed.slice(...part)).not.toEqual(other.slice(...part));
    const opened = kem.loadSecretKey(secretKey).open(sealed);
    sealed.fill(0);
    expect(await opened).toEqual(text('abc'));
  });

  test('the AES keys are wiped, after a failure too', async () => {
    const importKey = vi.spyOn(crypto.subtle, 'importKey');
    const sealed = await kem.seal(publicKey, text('abc'));
    await kem.loadSecretKey(secretKey).open(sealed);
    await failure(kem.loadSecretKey(secretKey).open(flip(sealed, 8 * 601)));
    expect(new Set(importKey.mock.calls.map(([, key]) => hex(key)))).toEqual(new Set(['00'.repeat(16)]));
  });

  test.each([
    ['a string', () => kem.seal(publicKey, 'abc'), 'ERR_ARGUMENT', /message must be bytes/],
    ['swapped arguments', () => kem.seal(text('abc'), publicKey), 'ERR_LENGTH', /needs a public key/],
    ['options', () => kem.seal(publicKey, text('abc'), {}), 'ERR_ARGUMENT', /too many/],
    ['over 1 GiB', () => kem.seal(publicKey, new ArrayBuffer(2 ** 30 + 1)), 'ERR_LIMIT', /1 GiB/],
  ])('seal rejects %s', async (_, call, code, message) => {
    expect(await failure(call())).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test("a caller's mistake, or a page without WebCrypto, does not spend the key", async () => {
    const sealed = await kem.seal(publicKey, text('abc'));
    const key = kem.loadSecretKey(secretKey);
    expect(await failure(key.open(hex(sealed)))).toMatchObject({ code: 'ERR_ARGUMENT' });
    expect(await failure(key.open(sealed, secretKey))).toMatchObject({ code: 'ERR_ARGUMENT' });
    vi.stubGlobal('crypto', {});
    for (const call of [key.open(sealed), kem.seal(publicKey, sealed)].map(failure)) {
      expect(await call).toMatchObject({ code: 'ERR_ENGINE', message: expect.stringMatching(/HTTPS/) });
    }
    vi.unstubAllGlobals();
    expect(await key.open(sealed)).toEqual(text('abc'));
  });
});
