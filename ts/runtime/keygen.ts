import { type KemInstance, Wipe } from './kem-instance.ts';
import { drawSeed } from './random.ts';

export type RawKeyPair = { publicKey: Uint8Array<ArrayBuffer>; secretKey: Uint8Array<ArrayBuffer> };

/** Key generation as short steps. The instance holds secrets, and is not free for other work, until `end`. */
export class KeyGeneration {
  attempt = 1;
  #step = 0;
  readonly #steps: number;
  readonly #instance: KemInstance;
  readonly #variant: number;

  /** Without a seed, draws one. */
  constructor(instance: KemInstance, variant: number, seed: Uint8Array | undefined) {
    this.#instance = instance;
    this.#variant = variant;
    this.#steps = instance.guard(({ exports }) => exports.keygen_steps());
    if (seed === undefined) drawSeed(instance.buffers.seed);
    else instance.buffers.seed.set(seed);
  }

  get fraction(): number {
    return this.#step / this.#steps;
  }

  get done(): boolean {
    return this.#step === this.#steps;
  }

  step(): void {
    const succeeded = this.#instance.guard(({ exports }) => exports.keygen(this.#step, this.#variant));
    this.#step = succeeded ? this.#step + 1 : 0;
    if (!succeeded) this.attempt++;
  }

  keys(): RawKeyPair {
    const { public_key, secret_key } = this.#instance.buffers;
    return { publicKey: public_key.slice(), secretKey: secret_key.slice() };
  }

  end(): void {
    this.#instance.wipe(Wipe.keygen);
  }
}
