// The hybrid as docs/api.md defines it, on Node's hashes and @noble/post-quantum's X-Wing.
import { createHash } from 'node:crypto';
import { ml_kem768_x25519 as xWing } from '@noble/post-quantum/hybrid.js';

export function hash(algorithm, outputLength, ...fields) {
  const state = createHash(algorithm, { outputLength });
  for (const field of fields.map((value) => Buffer.from(value))) {
    state.update(Buffer.from(field.length.toString(16).padStart(8, '0'), 'hex')).update(field);
  }
  return new Uint8Array(state.digest());
}

export function modelOf(kem, seed) {
  const derive = (part, length) => hash('shake256', length, 'codekem/v1 seed', kem.name, part, seed);
  const code = kem.keygen(derive('kem', kem.lengths.seed));
  const wing = xWing.keygen(derive('x-wing', 32));
  const fingerprint = hash('sha256', 32, [1], kem.name, code.publicKey, wing.publicKey);
  const secretOf = (...parts) =>
    hash('sha3-256', 32, 'codekem/v1 shared secret', kem.name, ...parts, fingerprint);
  return {
    publicKey: Buffer.concat([code.publicKey, wing.publicKey]),
    encapsulate(random) {
      const [a, b] = [
        kem.encapsulate(code.publicKey, { random }),
        xWing.encapsulate(wing.publicKey, random(64)),
      ];
      const cipherText = new Uint8Array(Buffer.concat([a.cipherText, b.cipherText]));
      return {
        cipherText,
        sharedSecret: secretOf(a.sharedSecret, b.sharedSecret, a.cipherText, b.cipherText),
      };
    },
    decapsulate(cipherText) {
      const [a, b] = [cipherText.subarray(0, -1120), cipherText.subarray(-1120)];
      return secretOf(kem.decapsulate(a, code.secretKey), xWing.decapsulate(b, wing.secretKey), a, b);
    },
  };
}
