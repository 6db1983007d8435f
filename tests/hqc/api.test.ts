import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { decodeKey, encodeKey, hqc1v51, hqc3v51, hqc5v51 } from '../../ts/api/index.ts';
import { flip, fromHex, hex, seeded, shake256 } from '../support/bytes.ts';

const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });
const sha3 = (domain, ...parts) =>
  createHash('sha3-256')
    .update(Buffer.concat([...parts, Uint8Array.of(domain)]))
    .digest();

/** The lengths of earlier revisions, and what Bouncy Castle writes before a key. */
const SETS = [
  {
    kem: hqc1v51,
    k: 16,
    earlier: { publicKey: [2249], secretKey: [2321, 2305, 2289], cipherText: [4481] },
    headers: [
      '308208d5300d060b2b0601040181b01a050901038208c200',
      '3036020100300d060b2b0601040181b01a05090104220420',
    ],
    version50: '3082092b020100300d060b2b0601040181b01a0509010482091504820911',
  },
  {
    kem: hqc3v51,
    k: 24,
    earlier: { publicKey: [4522], secretKey: [4602, 4586, 4562], cipherText: [9026] },
    headers: [
      '308211b6300d060b2b0601040181b01a050902038211a300',
      '3036020100300d060b2b0601040181b01a05090204220420',
    ],
    version50: '30821214020100300d060b2b0601040181b01a050902048211fe048211fa',
  },
  {
    kem: hqc5v51,
    k: 32,
    earlier: { publicKey: [7245], secretKey: [7333, 7317, 7285], cipherText: [14469] },
    headers: [
      '30821c59300d060b2b0601040181b01a05090303821c4600',
      '3036020100300d060b2b0601040181b01a05090304220420',
    ],
    version50: '30821cbf020100300d060b2b0601040181b01a05090304821ca904821ca5',
  },
];

describe.each(SETS)('$kem.name', ({ kem, k, earlier, headers, version50 }) => {
  const { publicKey, secretKey } = kem.keygen(seeded(kem.name)(32));
  const { cipherText } = kem.encapsulate(publicKey);
  const endOfU = 8 * (publicKey.length - 32);

  test('a change to any part of a ciphertext, its spare bits too, gives the rejection secret', () => {
    const sigma = shake256(32 + k, secretKey, Uint8Array.of(k)).subarray(32);
    for (const bit of [
      0,
      endOfU - 8,
      endOfU - 1,
      endOfU,
      8 * cipherText.length - 129,
      8 * cipherText.length - 1,
    ]) {
      const damaged = flip(cipherText, bit);
      expect(hex(kem.decapsulate(damaged, secretKey))).toBe(hex(sha3(3, sha3(1, publicKey), sigma, damaged)));
    }
  });

  test('random is asked for the message and then the salt, and may reuse one array', () => {
    const [lengths, reused] = [[], new Uint8Array(32)];
    const fresh = (length) => new Uint8Array(length).fill(lengths.push(length) % 2);
    const expected = kem.encapsulate(publicKey, { random: fresh });
    expect(lengths).toEqual([k, 16]);
    const again = kem.encapsulate(publicKey, {
      random: (length) => reused.fill(lengths.push(length) % 2).subarray(0, length),
    });
    expect(hex(again.cipherText)).toBe(hex(expected.cipherText));
  });

  test('the seed of zeros gives a key that works', () => {
    const keys = kem.keygen(new Uint8Array(32));
    const sent = kem.encapsulate(keys.publicKey);
    expect(kem.decapsulate(sent.cipherText, keys.secretKey)).toEqual(sent.sharedSecret);
  });

  test('a public key with a padding bit is refused', () => {
    const damaged = flip(publicKey, 8 * publicKey.length - 1);
    expect(() => kem.encapsulate(damaged)).toThrow(refusal('ERR_PUBLIC_KEY', /padding bit/));
  });

  test('bytes of an earlier revision are named as such', () => {
    const calls = {
      publicKey: (bytes) => kem.encapsulate(bytes),
      secretKey: (bytes) => kem.decapsulate(cipherText, bytes),
      cipherText: (bytes) => kem.decapsulate(bytes, secretKey),
    };
    for (const [kind, lengths] of Object.entries(earlier)) {
      for (const length of lengths) {
        expect(() => calls[kind](seeded(length)(length))).toThrow(
          refusal('ERR_LENGTH', /a revision that version 5.1 cannot use/),
        );
      }
    }
  });

  test("key files are Bouncy Castle's", () => {
    for (const [i, key] of [publicKey, secretKey].entries()) {
      const der = Buffer.concat([fromHex(headers[i]), key]);
      expect(encodeKey(kem, key).replace(/-----.*-----|\n/g, '')).toBe(der.toString('base64'));
      expect(decodeKey(der)).toEqual({ name: kem.name, type: ['public', 'secret'][i], key });
    }
  });

  test('a key file of an earlier revision is named as such', () => {
    const secret = Buffer.concat([fromHex(version50), seeded(1)(earlier.secretKey[0])]);
    expect(() => decodeKey(secret)).toThrow(refusal('ERR_UNSUPPORTED_KEM', /secret key of version 5.0/));
    const longer = Buffer.concat([fromHex(headers[0]), seeded(2)(earlier.publicKey[0])]);
    for (const offset of [2, 21]) longer.writeUInt16BE(longer.readUInt16BE(offset) + 8, offset);
    expect(() => decodeKey(longer)).toThrow(refusal('ERR_UNSUPPORTED_KEM', /public key of round 3 or 4/));
  });
});
