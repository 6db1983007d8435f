// ChaCha20-Poly1305 from libsodium, with no associated data, on at most 64 KiB of plaintext.
import code from '#wasm/chacha20-poly1305';
import { Instance } from './instance.ts';
import { WasmModule } from './module.ts';

export const TAG_BYTES = 16;

/** An instance of wasm-src/libsodium/chacha20_poly1305.c. */
export class CipherInstance extends Instance<
  { setup(): void; seal(length: number): void; open(length: number): number },
  'key' | 'nonce' | 'text'
> {
  constructor(module: WebAssembly.Module) {
    super(module);
    this.exports.setup();
  }

  #load(key: Uint8Array, nonce: Uint8Array, text: Uint8Array): void {
    this.buffers.key.set(key);
    this.buffers.nonce.set(nonce);
    this.buffers.text.set(text);
  }

  seal(key: Uint8Array, nonce: Uint8Array, plain: Uint8Array): Uint8Array {
    return this.runAndWipe(({ exports, buffers }) => {
      this.#load(key, nonce, plain);
      exports.seal(plain.length);
      return buffers.text.slice(0, plain.length + TAG_BYTES);
    });
  }

  open(key: Uint8Array, nonce: Uint8Array, sealed: Uint8Array): Uint8Array | null {
    return this.runAndWipe(({ exports, buffers }) => {
      this.#load(key, nonce, sealed);
      return exports.open(sealed.length) ? buffers.text.slice(0, sealed.length - TAG_BYTES) : null;
    });
  }
}

export const chacha20Poly1305 = /* @__PURE__ */ new WasmModule('chacha20-poly1305', code, CipherInstance);
