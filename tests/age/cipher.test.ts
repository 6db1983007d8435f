// Both ciphers against RFC 8439, and against a third implementation at every length that takes another path.
import { execFileSync } from 'node:child_process';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { describe, expect, test } from 'vitest';
import { cipher as nodeCipher } from '../../ts/age/cipher.node.ts';
import { cipher as sodiumCipher } from '../../ts/age/cipher.ts';
import { chacha20Poly1305 } from '../../ts/runtime/chacha20-poly1305.ts';
import { flip, fromHex, hex, seeded, sha256 } from '../support/bytes.ts';

const joined = (pieces) => new Uint8Array(Buffer.concat(pieces));

describe.each([
  ["libsodium's", sodiumCipher],
  ["Node's", nodeCipher],
])('%s cipher', (_, cipher) => {
  test('gives the ciphertext of RFC 8439, section 2.8.2, and a tag under its one-time key', () => {
    const key = Uint8Array.from({ length: 32 }, (_, i) => 0x80 + i);
    const plain = Buffer.from(
      "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, sunscreen would be it.",
    );
    const text = fromHex(
      'd31a8d34648e60db7b86afbc53ef7ec2a4aded51296e08fea9e2b5a736ee62d63dbea45e8ca9671282fafb69da92728b1a71de0a9e060b29' +
        '05d6a5b67ecd3b3692ddbd7f2d778b8c9803aee328091b58fab324e4fad675945585808b4831d7bc3ff4def08e4b7a9de576d26586cec64b6116',
    );
    // The RFC's example has associated data, and age has none. So this Poly1305 (section 2.5.1) is first held to its tag.
    const number = (bytes) => BigInt(`0x${hex(bytes.toReversed())}`);
    const [r, s] = [
      number(fromHex('7bac2b252db447af09b67a55a4e95584')),
      number(fromHex('0ae1d6731075d9eb2a9375783ed553ff')),
    ];
    function tagWith(aad) {
      const padded = (bytes) => [bytes, new Uint8Array(-bytes.length & 15)];
      const lengths = new Uint8Array(BigUint64Array.of(BigInt(aad.length), BigInt(text.length)).buffer);
      const data = joined([...padded(aad), ...padded(text), lengths]);
      let sum = 0n;
      for (let i = 0; i < data.length; i += 16) {
        sum =
          ((sum + number(data.subarray(i, i + 16)) + 2n ** 128n) *
            (r & 0x0ffffffc0ffffffc0ffffffc0fffffffn)) %
          (2n ** 130n - 5n);
      }
      return fromHex(
        BigInt.asUintN(128, sum + s)
          .toString(16)
          .padStart(32, '0'),
      ).reverse();
    }
    expect(hex(tagWith(fromHex('50515253c0c1c2c3c4c5c6c7')))).toBe('1ae10b594f09e26a7e902ecbd0600691');

    const [nonce, sealed] = [fromHex('070000004041424344454647'), joined([text, tagWith(new Uint8Array(0))])];
    expect(hex(joined(cipher.seal(key, nonce, plain)))).toBe(hex(sealed));
    expect(cipher.open(key, nonce, sealed)).toEqual(new Uint8Array(plain));
  });

  test('agrees with @noble/ciphers, and opens nothing that is changed', () => {
    const random = seeded('cipher');
    for (const length of [...Array(600).keys(), 65_535, 65_536]) {
      const [key, nonce, plain] = [32, 12, length].map(random);
      const sealed = chacha20poly1305(key, nonce).encrypt(plain);
      expect(sha256(joined(cipher.seal(key, nonce, plain)))).toBe(sha256(sealed));
      expect(sha256(cipher.open(key, nonce, sealed))).toBe(sha256(plain));
      for (const bit of [0, 8 * sealed.length - 1])
        expect(cipher.open(key, nonce, flip(sealed, bit))).toBeNull();
    }
  });
});

test("no key or text stays in libsodium's module", () => {
  const [key, nonce, plain] = [32, 12, 65_536].map(seeded('wiped'));
  const [instance, fresh] = [chacha20Poly1305.instantiate(), sha256(chacha20Poly1305.instantiate().memory)];
  const sealed = instance.seal(key, nonce, plain);
  expect(sha256(instance.memory)).toBe(fresh);
  for (const text of [sealed, flip(sealed, 0)]) {
    instance.open(key, nonce, text);
    expect(sha256(instance.memory)).toBe(fresh);
  }
});

test.each([
  ['has', '', 'false'],
  ['lacks', 'crypto.getCiphers = () => []; syncBuiltinESMExports();', 'true'],
])('where Node %s the cipher, the library takes the right one', (_, setup, standsIn) => {
  const source = `
    import crypto from 'node:crypto';
    import { syncBuiltinESMExports } from 'node:module';
    ${setup}
    console.log((await import('#cipher')).cipher === (await import('./dist/age/cipher.js')).cipher);`;
  expect(`${execFileSync(process.execPath, ['--input-type=module', '--eval', source])}`.trim()).toBe(
    standsIn,
  );
});
