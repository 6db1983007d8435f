// libsodium's X-Wing module, against the draft's vectors and against noble's X-Wing.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { ml_kem768_x25519 as noble } from '@noble/post-quantum/hybrid.js';
import { expect, test } from 'vitest';
import { X_WING_LENGTHS, xWing } from '../../ts/runtime/x-wing.ts';
import { flip, fromHex, seeded, sha256 } from '../support/bytes.ts';

const wing = xWing.shared();
const draw = seeded('x-wing');
const [seed, random] = [draw(32), draw(64)];
const publicKey = wing.publicKey(seed);
const { cipherText } = wing.encapsulate(publicKey, random);

/** X25519 points of low order. The last two are written beyond the modulus, and with the unused bit set. */
const LOW_ORDER = [
  '00'.repeat(32),
  `01${'00'.repeat(31)}`,
  'e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800',
  `ec${'ff'.repeat(30)}7f`,
  `ed${'ff'.repeat(30)}7f`,
  `01${'00'.repeat(30)}80`,
].map(fromHex);
const withPoint = (bytes, point) => Uint8Array.from([...bytes.subarray(0, -32), ...point]);

test('the module imports nothing, and its buffers have the stated lengths', () => {
  const module = new WebAssembly.Module(readFileSync('prebuilt/x-wing.wasm'));
  expect(WebAssembly.Module.imports(module)).toEqual([]);
  const { buffers } = wing;
  expect(X_WING_LENGTHS).toEqual({
    seed: buffers.seed.length,
    publicKey: buffers.public_key.length,
    cipherText: buffers.cipher_text.length,
    random: buffers.random.length,
    sharedSecret: buffers.shared_secret.length,
  });
});

test('gives the three test vectors of draft-connolly-cfrg-xwing-kem', () => {
  // Their inputs are the start of SHAKE128(""). The digest is of each one's pk, ct and ss, in that order.
  const inputs = createHash('shake128', { outputLength: 3 * 96 }).digest();
  const outputs = [0, 96, 192].flatMap((at) => {
    const sk = inputs.subarray(at, at + 32);
    const pk = wing.publicKey(sk);
    const sent = wing.encapsulate(pk, inputs.subarray(at + 32, at + 96));
    expect(wing.decapsulate(sent.cipherText, sk)).toEqual(sent.sharedSecret);
    return [pk, sent.cipherText, sent.sharedSecret];
  });
  expect(sha256(Buffer.concat(outputs))).toBe(
    '11ab070a6ac184cfdffe944a3ef920015c88cda8d14f597afbdaf7dcc3dfc418',
  );
});

test('agrees with noble, on damaged ciphertexts too', () => {
  for (let i = 0; i < 50; i++) {
    const [sk, coins] = [draw(32), draw(64)];
    const pk = wing.publicKey(sk);
    expect(pk).toEqual(noble.keygen(sk).publicKey);
    const sent = wing.encapsulate(pk, coins);
    expect(sent).toEqual(noble.encapsulate(pk, coins));
    expect(wing.decapsulate(sent.cipherText, sk)).toEqual(sent.sharedSecret);

    // From the last bit down, so that both the X25519 share and the ML-KEM ciphertext are hit.
    const damaged = flip(sent.cipherText, 8 * X_WING_LENGTHS.cipherText - 1 - 179 * i);
    expect(wing.decapsulate(damaged, sk)).toEqual(noble.decapsulate(damaged, sk));
    expect(wing.decapsulate(damaged, sk)).not.toEqual(sent.sharedSecret);
  }
});

test.each([0, 1149])('takes the coefficient 3328 at byte %i of a key, and refuses 3329', (at) => {
  const withCoefficient = (value) => {
    const key = publicKey.slice();
    key.set([value & 255, value >> 8, 0], at);
    return key;
  };
  expect(wing.encapsulate(withCoefficient(3328), random)).toBeDefined();
  expect(wing.encapsulate(withCoefficient(3329), random)).toBeUndefined();
});

test('refuses an X25519 key or share of low order', () => {
  for (const point of LOW_ORDER) {
    expect(wing.encapsulate(withPoint(publicKey, point), random)).toBeUndefined();
    expect(wing.decapsulate(withPoint(cipherText, point), seed)).toBeUndefined();
  }
});

test.each([
  ['a public key', () => wing.publicKey(seed)],
  ['encapsulation', () => wing.encapsulate(publicKey, random)],
  ['a refused key', () => wing.encapsulate(withPoint(publicKey, LOW_ORDER[0]), random)],
  ['decapsulation', () => wing.decapsulate(cipherText, seed)],
  ['a refused share', () => wing.decapsulate(withPoint(cipherText, LOW_ORDER[0]), seed)],
])('after %s, all memory is as in a new instance', (_, call) => {
  call();
  expect(sha256(wing.memory)).toBe(sha256(xWing.instantiate().memory));
});
