// X-Wing (ML-KEM-768 with X25519) from libsodium, on inputs whose lengths have been checked.
import code from '#wasm/x-wing';
import { Instance } from './instance.ts';
import { WasmModule } from './module.ts';

type Owned = Uint8Array<ArrayBuffer>;

/** In bytes. The seed is also the secret key, and `random` is what one encapsulation takes. */
export const X_WING_LENGTHS = {
  seed: 32,
  publicKey: 1216,
  cipherText: 1120,
  random: 64,
  sharedSecret: 32,
} as const;

/** An instance of wasm-src/libsodium/x_wing.c. */
export class XWingInstance extends Instance<
  { keygen(): void; encapsulate(): number; decapsulate(): number },
  'seed' | 'random' | 'shared_secret' | 'public_key' | 'cipher_text'
> {
  publicKey(seed: Uint8Array): Owned {
    return this.runAndWipe(({ exports, buffers }) => {
      buffers.seed.set(seed);
      exports.keygen();
      return buffers.public_key.slice();
    });
  }

  /** Undefined if the ML-KEM key is not reduced (FIPS 203, section 7.2), or the X25519 key has low order. */
  encapsulate(
    publicKey: Uint8Array,
    random: Uint8Array,
  ): { cipherText: Owned; sharedSecret: Owned } | undefined {
    return this.runAndWipe(({ exports, buffers }) => {
      buffers.public_key.set(publicKey);
      buffers.random.set(random);
      if (!exports.encapsulate()) return undefined;
      return { cipherText: buffers.cipher_text.slice(), sharedSecret: buffers.shared_secret.slice() };
    });
  }

  /** Undefined if the X25519 share has low order. Other damage gives an unrelated secret. */
  decapsulate(cipherText: Uint8Array, seed: Uint8Array): Owned | undefined {
    return this.runAndWipe(({ exports, buffers }) => {
      buffers.cipher_text.set(cipherText);
      buffers.seed.set(seed);
      return exports.decapsulate() ? buffers.shared_secret.slice() : undefined;
    });
  }
}

export const xWing = /* @__PURE__ */ new WasmModule('x-wing', code, XWingInstance);
