export { decodeKey } from '../keyfile/decode.ts';
export { encodeKey } from '../keyfile/encode.ts';
export type { DecodedKey } from '../keyfile/types.ts';
export { KemError, type KemErrorCode } from '../support/errors.ts';
export * from './classic/sets.ts';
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
