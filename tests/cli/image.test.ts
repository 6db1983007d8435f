import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  goppaMcEliece2048 as mcEliece,
  goppaNiederreiter2048 as niederreiter,
} from '../../ts/api/goppa/index.ts';
import { range } from '../classic/model.ts';
import { onesOf, toWord } from '../goppa/code-model.ts';
import { flip, fromHex, hex, sha256 } from '../support/bytes.ts';
import { expectFailure, succeeded, workspace } from './support.ts';

const vectors = JSON.parse(readFileSync(new URL('../fixtures/goppa/vectors.json', import.meta.url), 'utf8'));
const keysOf = (kem) => kem.keygen(fromHex(vectors[kem.name].seed));

function run(key, script = 'codekem image -o out.bin key.bin') {
  const w = workspace();
  w.write('key.bin', key);
  return { w, result: w.sh(script) };
}

test.each([
  ['goppaMcEliece2048, public', keysOf(mcEliece).publicKey, 0o644],
  ['goppaNiederreiter2048, public', keysOf(niederreiter).publicKey, 0o644],
  ['goppaNiederreiter2048, secret', keysOf(niederreiter).secretKey, 0o600],
])('the image of the key %s is the key', (what, key, mode) => {
  const { w, result } = run(key, 'cat key.bin | codekem image -o out.bin -');
  expect(succeeded(result).stdout).toBe(`Key:    ${what}\nImage:  out.bin, ${key.length} bytes\n`);
  expect([sha256(w.read('out.bin')), w.mode('out.bin')]).toEqual([sha256(key), mode]);
});

test("McEliece's secret key is followed by a right inverse of its public key, between two digests", () => {
  const { publicKey, secretKey } = keysOf(mcEliece);
  const { w, result } = run(secretKey);
  succeeded(result);
  const image = w.read('out.bin');
  const digest = createHash('sha256').update(publicKey).digest('hex');
  expect([image.length, w.mode('out.bin')]).toEqual([398_016, 0o600]);
  expect([hex(image.subarray(0, 5536)), hex(image.subarray(-32))]).toEqual([hex(secretKey) + digest, digest]);

  const inverse = range(1792).map((j) => toWord(image.subarray(5536 + 219 * j, 5536 + 219 * (j + 1))));
  for (const i of [0, 1, 875, 1750]) {
    const codeword = toWord(publicKey.subarray(256 * i, 256 * i + 224));
    expect(onesOf(codeword).reduce((sum, j) => sum ^ inverse[j], 0n)).toBe(1n << BigInt(i));
  }
});

test.each([
  [
    new Uint8Array(),
    /'key.bin': this is empty \(0 bytes\), but a raw key has 448256 for a goppaMcEliece2048 public/,
  ],
  [hex(keysOf(mcEliece).secretKey), /this is text that looks like hex \(11008 bytes\)/],
  [new Uint8Array(500_000).fill(200), /this is binary data \(over 448256 bytes\)/],
  [new Uint8Array(448_256), /public key is all zeros/],
  [flip(keysOf(niederreiter).publicKey, 1751), /byte 218 .* padding/],
  [flip(keysOf(mcEliece).secretKey, 8000), /secret key is damaged/],
  [flip(keysOf(niederreiter).secretKey, 8000), /secret key is damaged/],
])('refuses what is no key, and writes nothing: %#', (key, message) => {
  const { w, result } = run(key);
  expectFailure(result, message);
  expect(w.list()).not.toContain('out.bin');
});

test('writes only to a new file', () => {
  const { secretKey } = keysOf(mcEliece);
  const { w, result } = run(secretKey, 'codekem image -o key.bin key.bin');
  expectFailure(result, /'key.bin' exists/);
  expect(hex(w.read('key.bin'))).toBe(hex(secretKey));
  expectFailure(w.sh('codekem image -o - key.bin'), /-o needs a name/, 2);
});
