// What every Kem promises, whatever its scheme.
import { describe, expect, test } from 'vitest';
import { flip, hex, seeded, seedFor, sha256 } from '../support/bytes.ts';
import { hybrids, kems, schemeOf, smallKems } from '../support/kems.ts';

const digests = ({ publicKey, secretKey }) => [sha256(publicKey), sha256(secretKey)];

describe.each([...kems, ...hybrids])('$name', (kem) => {
  test('all ways of calling agree, and results have the stated lengths', async () => {
    const seed = seedFor(kem, 'contract');
    const { publicKey, secretKey } = kem.keygen(seed);
    expect(digests(await kem.keygenAsync({ seed }))).toEqual(digests({ publicKey, secretKey }));
    expect(sha256(kem.getPublicKey(secretKey))).toBe(sha256(publicKey));

    const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random: seeded('contract') });
    const loaded = kem.loadPublicKey(publicKey);
    expect(loaded.encapsulate({ random: seeded('contract') })).toEqual({ cipherText, sharedSecret });
    expect(kem.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
    expect(kem.loadSecretKey(secretKey).decapsulate(cipherText)).toEqual(sharedSecret);

    for (const [kind, bytes] of Object.entries({ seed, publicKey, secretKey, cipherText, sharedSecret })) {
      // Each result is the caller's own, and not a window on something larger.
      expect([bytes.length, bytes.buffer.byteLength]).toEqual([kem.lengths[kind], kem.lengths[kind]]);
    }
  });

  test('is frozen, and says that it has not been audited', () => {
    expect([kem, kem.lengths, kem.security].every(Object.isFrozen)).toBe(true);
    expect(kem.security.note).toMatch(/audit/);
  });
});

describe.each([...smallKems, ...hybrids])('$name', (kem) => {
  const keysFor = (label) => kem.keygen(seedFor(kem, label));

  test('system randomness gives new keys and secrets', async () => {
    const pairs = [kem.keygen(), kem.keygen(), await kem.keygenAsync(), await kem.keygenAsync()];
    expect(new Set(pairs.map(({ publicKey }) => sha256(publicKey))).size).toBe(4);
    // Enough to pass the end of the pool of random bytes.
    const secrets = Array.from({ length: 600 }, () => hex(kem.encapsulate(pairs[0].publicKey).sharedSecret));
    expect(new Set(secrets).size).toBe(600);
  });

  test('200 damaged ciphertexts give distinct, repeatable secrets, and no error', () => {
    const { publicKey, secretKey } = keysFor('damage');
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey, { random: seeded('damage') });
    // A hybrid's decapsulation from bytes costs a key generation.
    const loaded = kem.security.reusableKeys && hybrids.includes(kem) && kem.loadSecretKey(secretKey);
    const open = loaded ? loaded.decapsulate : (damaged) => kem.decapsulate(damaged, secretKey);
    const secrets = () => Array.from({ length: 200 }, (_, bit) => hex(open(flip(cipherText, bit))));
    const first = secrets();
    expect(secrets()).toEqual(first);
    expect(new Set([...first, hex(sharedSecret), '00'.repeat(sharedSecret.length)]).size).toBe(202);
  });

  test('loaded keys do not depend on the bytes they came from, or on each other', () => {
    const pairs = ['a', 'b', 'c'].map(keysFor);
    const expected = pairs.map(({ publicKey }, i) => kem.encapsulate(publicKey, { random: seeded(i) }));
    const senders = pairs.map(({ publicKey }) => kem.loadPublicKey(publicKey));
    const order = [0, 1, 1, 2, 0, 2];
    const receivers = order.map((i) => kem.loadSecretKey(pairs[i].secretKey));
    for (const bytes of pairs.flatMap(Object.values)) bytes.fill(0);

    order.forEach((i, turn) => {
      if (turn % 2) kem.encapsulate(keysFor(turn).publicKey);
      if (turn === 5) senders[0].destroy();
      expect(senders[i].encapsulate({ random: seeded(i) })).toEqual(expected[i]);
      expect(receivers[turn].decapsulate(expected[i].cipherText)).toEqual(expected[i].sharedSecret);
    });
  });

  test('a random source may itself use the KEM', () => {
    const [outer, inner] = ['outer', 'inner'].map(keysFor);
    const other = kem.loadPublicKey(inner.publicKey);
    const busy = () => {
      const random = seeded('busy');
      return (length) => {
        kem.decapsulate(other.encapsulate().cipherText, kem.keygen().secretKey);
        return random(length);
      };
    };
    const expected = kem.encapsulate(outer.publicKey, { random: seeded('busy') });
    expect(kem.encapsulate(outer.publicKey, { random: busy() })).toEqual(expected);
    expect(kem.loadPublicKey(outer.publicKey).encapsulate({ random: busy() })).toEqual(expected);
  });
});

test.each(kems)('an instance of $name needs at most 8 MiB', (kem) => {
  // That one's public key has 4 MiB, and its scrambler 3 MiB. Each is held twice.
  const mebibytes = kem.name === 'goppaMcEliece6624' ? 16 : 8;
  expect(schemeOf(kem).module.shared().memory.length).toBeLessThanOrEqual(mebibytes << 20);
});

test('thousands of keys can be loaded at once', () => {
  const kem = kems.find(({ name }) => name === 'mceliece348864f');
  const cases = ['a', 'b', 'c'].map((label) => kem.keygen(seedFor(kem, label)));
  const loaded = Array.from({ length: 2000 }, (_, i) => ({
    sender: kem.loadPublicKey(cases[i % 3].publicKey),
    receiver: kem.loadSecretKey(cases[i % 3].secretKey),
  }));
  loaded.forEach(({ sender }, i) => {
    const { cipherText, sharedSecret } = sender.encapsulate();
    expect(hex(loaded[(i + 3) % 1998].receiver.decapsulate(cipherText))).toBe(hex(sharedSecret));
  });
});
