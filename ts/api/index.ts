export { KemError, type KemErrorCode } from '../runtime/errors.ts';
export * from './classic/sets.ts';
export { decodeKey } from './encoding/decode.ts';
export { encodeKey } from './encoding/encode.ts';
export type { DecodedKey } from './encoding/types.ts';
export * from './hqc/sets.ts';
export type {
  Bytes,
  EncapsulateOptions,
  Encapsulation,
  Kem,
  KeygenOptions,
  KeyPair,
  LoadedPublicKey,
  LoadedSecretKey,
  Progress,
  RandomSource,
} from './types.ts';
