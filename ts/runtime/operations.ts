// The synchronous operations of one parameter set, on inputs whose lengths have been checked.

import { KemError } from '../support/errors.ts';
import { matchesSecret } from './compare.ts';
import { type KemInstance, type KemModule, Wipe } from './kem-instance.ts';
import { KeyGeneration, type RawKeyPair } from './keygen.ts';
import { fillRandom, MAX_DRAWS, notRandom } from './random.ts';

type Owned = Uint8Array<ArrayBuffer>;

/** Where a parameter set's arithmetic is. */
export interface Core {
  readonly module: KemModule;
  readonly variant: number;
  readonly lengths: { readonly cipherText: number };
  /** What one attempt at encapsulation draws, if not the whole `random` buffer. */
  readonly randomBytes?: number;
  /** The lengths of the calls to `random`, if the specification draws those bytes in several. */
  readonly randomParts?: readonly number[];
}

function generate(core: Core, seed: Uint8Array | undefined, attempts: number): RawKeyPair | undefined {
  const generation = new KeyGeneration(core.module.shared(), core.variant, seed);
  try {
    while (!generation.done && generation.attempt <= attempts) generation.step();
    return generation.done ? generation.keys() : undefined;
  } finally {
    generation.end();
  }
}

export function keygen(core: Core, seed: Uint8Array | undefined): RawKeyPair {
  return generate(core, seed, Number.POSITIVE_INFINITY) as RawKeyPair;
}

/** The public key, if one attempt from `seed` gives exactly this secret key. */
export function regenerate(core: Core, seed: Uint8Array, secretKey: Uint8Array): Owned | undefined {
  const keys = generate(core, seed, 1);
  if (keys === undefined) return undefined;
  const isSame = matchesSecret(keys.secretKey, secretKey);
  keys.secretKey.fill(0);
  return isSame ? keys.publicKey : undefined;
}

/** Hands a public key to an instance that has drawn its secret. */
export type Absorb = (instance: KemInstance) => void;

export function absorbBytes(publicKey: Uint8Array): Absorb {
  const { length } = publicKey;
  return ({ exports, buffers: { public_key_part: window } }) => {
    if (publicKey.length !== length) {
      throw new KemError('ERR_ARGUMENT', "The random source detached or shrank the public key's buffer");
    }
    for (let part = 0, start = 0; start < length; part++, start += window.length) {
      window.set(publicKey.subarray(start, start + window.length));
      exports.absorb_part(part);
    }
  };
}

export function absorbLoaded(instance: KemInstance, loaded: Uint8Array): void {
  if (instance.resident !== loaded) instance.buffers.loaded_public_key.set(loaded);
  instance.resident = loaded;
  instance.exports.absorb_loaded();
}

/** Each part is copied at once, since `random` may return the same array again. The caller wipes the whole. */
function drawParts(lengths: readonly number[], random: (length: number) => Uint8Array): Uint8Array {
  const whole = new Uint8Array(lengths.reduce((sum, length) => sum + length));
  try {
    let offset = 0;
    for (const length of lengths) {
      whole.set(random(length), offset);
      offset += length;
    }
    return whole;
  } catch (error) {
    whole.fill(0);
    throw error;
  }
}

/**
 * Runs `attempt` on `length` fresh bytes in the `random` buffer, until it gives a result. `random` runs
 * while the instance is idle and clean, so it may itself call any KEM.
 */
export function withDraws<Result>(
  core: Core,
  length: number,
  random: ((length: number) => Uint8Array) | undefined,
  attempt: (instance: KemInstance) => Result | undefined,
): Result {
  for (let draws = 0; draws < MAX_DRAWS; draws++) {
    const given = random && (core.randomParts ? drawParts(core.randomParts, random) : random(length));
    const result = core.module.shared().run(Wipe.encapsulation, (instance) => {
      const buffer = instance.buffers.random;
      if (given === undefined) fillRandom(length === buffer.length ? buffer : buffer.subarray(0, length));
      else buffer.set(given);
      if (core.randomParts) given?.fill(0);
      return attempt(instance);
    });
    if (result !== undefined) return result;
  }
  throw notRandom();
}

export function encapsulate(
  core: Core,
  absorb: Absorb,
  random: ((length: number) => Uint8Array) | undefined,
): { cipherText: Owned; sharedSecret: Owned } {
  const length = core.randomBytes ?? core.module.shared().buffers.random.length;
  return withDraws(core, length, random, (instance) => {
    const { exports, buffers } = instance;
    if (!exports.draw(core.variant)) return undefined;
    absorb(instance);
    exports.encapsulate(core.variant);
    const cipherText = buffers.cipher_text.slice(0, core.lengths.cipherText);
    return { cipherText, sharedSecret: buffers.shared_secret.slice() };
  });
}

export function loadPublicKey(core: Core, publicKey: Uint8Array): Owned {
  return core.module.shared().guard((instance) => {
    instance.resident = undefined;
    instance.buffers.public_key.set(publicKey);
    instance.exports.load_public_key();
    const loaded = instance.buffers.loaded_public_key.slice();
    instance.resident = loaded;
    return loaded;
  });
}

function withSecretKey(core: Core, secretKey: Uint8Array, use: (instance: KemInstance) => Owned): Owned {
  return core.module.shared().run(Wipe.secretKey, (instance) => {
    instance.buffers.secret_key.set(secretKey);
    instance.exports.load_secret_key();
    return use(instance);
  });
}

function open({ exports, buffers }: KemInstance, core: Core, cipherText: Uint8Array): Owned {
  buffers.cipher_text.set(cipherText);
  exports.decapsulate(core.variant);
  return buffers.shared_secret.slice();
}

export function loadSecretKey(core: Core, secretKey: Uint8Array): Owned {
  return withSecretKey(core, secretKey, ({ buffers }) => buffers.loaded_secret_key.slice());
}

export function decapsulate(core: Core, cipherText: Uint8Array, secretKey: Uint8Array): Owned {
  return withSecretKey(core, secretKey, (instance) => open(instance, core, cipherText));
}

/** Copying the key in costs little beside decoding, so no secret key stays in the instance. */
export function decapsulateLoaded(core: Core, cipherText: Uint8Array, loaded: Uint8Array): Owned {
  return core.module.shared().run(Wipe.secretKey, (instance) => {
    instance.buffers.loaded_secret_key.set(loaded);
    return open(instance, core, cipherText);
  });
}
