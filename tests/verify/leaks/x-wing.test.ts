// libsodium's X-Wing under taint. The public key and the ciphertext are public when they go in.
import { expect, test } from 'vitest';
import { xWing } from '../../../ts/runtime/x-wing.ts';
import { seeded } from '../../support/bytes.ts';
import { sodiumLeaks } from './sodium.ts';

/** Each line stands for one instruction, so that a new leak in the same function fails too. */
const PINNED = [
  // ML-KEM's rejection sampler (FIPS 203, algorithm 7) reads a stream that is seeded by ρ. That comes from the
  // secret seed, but is part of the public key. Encapsulation takes ρ from there, and has no such finding.
  ...Array(4).fill('keygen: branch in gen_matrix'),
  ...Array(4).fill('decapsulate: branch in gen_matrix'),
  // The test for an X25519 result of zero (RFC 7748, section 6.1). That happens exactly when the public
  // point has low order, whatever the secret scalar is.
  'encapsulate: branch in x_wing_encapsulate',
  'encapsulate: result',
  'decapsulate: branch in x_wing_decapsulate',
  'decapsulate: result',
];

function exercise(wing) {
  // The path depends on public data, so one run is not enough. One of these keys makes the sampler read on.
  const draw = seeded('x-wing leaks');
  for (let i = 0; i < 20; i++) {
    const [seed, random] = [draw(32), draw(64)];
    const publicKey = wing.publicKey(seed);
    const { cipherText } = wing.encapsulate(publicKey, random);
    wing.decapsulate(cipherText, seed);
    if (i > 0) continue;
    expect(wing.decapsulate(cipherText.fill(0, -32), seed)).toBeUndefined();
    expect(wing.encapsulate(publicKey.fill(0, -32), random)).toBeUndefined();
    expect(wing.encapsulate(publicKey.fill(0xff), random)).toBeUndefined();
  }
}

test('X-Wing branches on nothing that is not public', async () => {
  expect(await sodiumLeaks(xWing, ['public_key', 'cipher_text'], exercise)).toEqual(PINNED.toSorted());
});
