// The codekem/v1 stanza: a file key, wrapped under both a code-based KEM and X-Wing.
import { sha3_256 } from '@noble/hashes/sha3.js';
import { clean, concatBytes } from '@noble/hashes/utils.js';
import { ml_kem768_x25519 as xWing } from '@noble/post-quantum/hybrid.js';
import { Stanza } from 'age-encryption';
import type { Kem, LoadedPublicKey, LoadedSecretKey } from '../api/types.ts';
import { KemError } from '../support/errors.ts';
import { portableCipher, TAG_BYTES } from './cipher.ts';
import { hashFields } from './fields.ts';
import { findKem } from './kems.ts';

export const STANZA_TYPE = 'codekem/v1';
export const FILE_KEY_BYTES = 16;
const X_WING_CIPHERTEXT_BYTES = 1120;
const ML_KEM_VECTOR_BYTES = 1152;
const ML_KEM_MODULUS = 3329;
const WRAPPED_KEY_BYTES = FILE_KEY_BYTES + TAG_BYTES;
/** Each wrapping key seals one message, so the nonce can be fixed. */
const ZERO_NONCE = new Uint8Array(12);

type Encapsulated = { cipherText: Uint8Array; sharedSecret: Uint8Array };

/** One half of a key pair, ready for use. The fingerprint is the recipient's in either half. */
export interface HybridKey<KemKey> {
  kem: Kem;
  kemKey: KemKey;
  xWingKey: Uint8Array;
  fingerprint: Uint8Array;
}

/** The parts of a stanza. */
export interface Wrapped {
  kem: Kem;
  kemCipherText: Uint8Array;
  xWingCipherText: Uint8Array;
  wrappedKey: Uint8Array;
}

export function wrappingKey(
  kemName: string,
  code: Encapsulated,
  wing: Encapsulated,
  fingerprint: Uint8Array,
): Uint8Array {
  const secrets = [code.sharedSecret, wing.sharedSecret];
  const context = [code.cipherText, wing.cipherText, fingerprint];
  return hashFields(sha3_256.create(), [`${STANZA_TYPE} wrapping key`, kemName, ...secrets, ...context]);
}

/** Runs `use` with the wrapping key, then wipes it and both shared secrets, even if a step throws. */
function withWrappingKey<Result>(
  { kem, fingerprint }: HybridKey<unknown>,
  code: Encapsulated,
  runXWing: () => Encapsulated,
  use: (key: Uint8Array, wing: Encapsulated) => Result,
): Result {
  const secrets = [code.sharedSecret];
  try {
    const wing = runXWing();
    const key = wrappingKey(kem.name, code, wing, fingerprint);
    secrets.push(wing.sharedSecret, key);
    return use(key, wing);
  } finally {
    clean(...secrets);
  }
}

function malformed(cause: string): KemError {
  return new KemError('ERR_FILE_FORMAT', `The file's header has a malformed ${STANZA_TYPE} stanza: ${cause}`);
}

/** The modulus check of FIPS 203, section 7.2, which @noble/post-quantum 0.5 lets every key pass. */
function isReduced(xWingKey: Uint8Array): boolean {
  for (let i = 0; i < ML_KEM_VECTOR_BYTES; i += 3) {
    const [low = 0, middle = 0, high = 0] = xWingKey.subarray(i, i + 3);
    if (Math.max(low | ((middle & 15) << 8), (middle >> 4) | (high << 4)) >= ML_KEM_MODULUS) return false;
  }
  return true;
}

function encapsulateXWing(publicKey: Uint8Array): Encapsulated {
  try {
    if (!isReduced(publicKey)) throw new RangeError('An ML-KEM coefficient is out of range');
    return xWing.encapsulate(publicKey);
  } catch (cause) {
    throw new KemError('ERR_PUBLIC_KEY', "The recipient's X-Wing key is not a valid public key", { cause });
  }
}

function decapsulateXWing(cipherText: Uint8Array, secretKey: Uint8Array): Encapsulated {
  try {
    return { cipherText, sharedSecret: xWing.decapsulate(cipherText, secretKey) };
  } catch {
    throw malformed('its X25519 share has low order');
  }
}

function decapsulateCode(cipherText: Uint8Array, secretKey: LoadedSecretKey): Encapsulated {
  try {
    return { cipherText, sharedSecret: secretKey.decapsulate(cipherText) };
  } catch (error) {
    throw error instanceof KemError && error.code === 'ERR_CIPHERTEXT' ? malformed(error.message) : error;
  }
}

export function wrap(fileKey: Uint8Array, to: HybridKey<LoadedPublicKey>): Stanza {
  const code = to.kemKey.encapsulate();
  const body = withWrappingKey(
    to,
    code,
    () => encapsulateXWing(to.xWingKey),
    (key, wing) =>
      concatBytes(code.cipherText, wing.cipherText, ...portableCipher.seal(key, ZERO_NONCE, fileKey)),
  );
  return new Stanza([STANZA_TYPE, to.kem.name], body);
}

/** The file key, or null if it was wrapped for another key. */
export function unwrap(wrapped: Wrapped, own: HybridKey<LoadedSecretKey>): Uint8Array | null {
  return withWrappingKey(
    own,
    decapsulateCode(wrapped.kemCipherText, own.kemKey),
    () => decapsulateXWing(wrapped.xWingCipherText, own.xWingKey),
    (key) => portableCipher.open(key, ZERO_NONCE, wrapped.wrappedKey),
  );
}

/** Null for another type of stanza, and for a KEM that this release lacks: they are for someone else. */
export function parseStanza({ args, body }: Stanza): Wrapped | null {
  const [type, name] = args;
  if (type !== STANZA_TYPE) return null;
  if (name === undefined || args.length > 2) throw malformed(`it has ${args.length - 1} arguments, not 1`);
  const kem = findKem(name);
  if (!kem) return null;
  const { cipherText } = kem.lengths;
  const expected = cipherText + X_WING_CIPHERTEXT_BYTES + WRAPPED_KEY_BYTES;
  if (body.length !== expected) throw malformed(`${name} needs ${expected} bytes, got ${body.length}`);
  return {
    kem,
    kemCipherText: body.subarray(0, cipherText),
    xWingCipherText: body.subarray(cipherText, -WRAPPED_KEY_BYTES),
    wrappedKey: body.subarray(-WRAPPED_KEY_BYTES),
  };
}

/** The stanzas that a key of `kem` may open. A malformed stanza of any KEM throws. */
export function stanzasFor(kem: Kem, stanzas: readonly Stanza[]): Wrapped[] {
  return stanzas.map(parseStanza).filter((wrapped): wrapped is Wrapped => wrapped?.kem === kem);
}
