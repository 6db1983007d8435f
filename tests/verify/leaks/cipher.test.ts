// libsodium's ChaCha20-Poly1305 under taint. Key, nonce and text all count as secret, and the length does not.
import { expect, test } from 'vitest';
import { chacha20Poly1305 } from '../../../ts/runtime/chacha20-poly1305.ts';
import { flip, seeded } from '../../support/bytes.ts';
import { sodiumLeaks } from './sodium.ts';

test('the cipher branches on nothing but whether a tag is right', async () => {
  const leaks = await sodiumLeaks(chacha20Poly1305, [], (cipher) => {
    // Four blocks at a time, then one, then a part of one.
    for (const length of [0, 256 + 64 + 7, 65_536]) {
      const [key, nonce, plain] = [32, 12, length].map(seeded('cipher leaks'));
      const sealed = cipher.seal(key, nonce, plain);
      expect([cipher.open(key, nonce, sealed), cipher.open(key, nonce, flip(sealed, 0))]).toEqual([
        plain,
        null,
      ]);
    }
  });
  expect(leaks).toEqual(['open: branch in aead_open', 'open: result']);
});
