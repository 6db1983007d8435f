// Seeded cases, computed by the software.
import { shake256 } from '@noble/hashes/sha3.js';
import type { NewBytes } from '../api/types.ts';
import type { Driver } from './design.ts';
import type { Input, Operation, Output } from './types.ts';

export const FIELDS: { readonly [Name in Operation]: readonly (keyof Input<Name> & string)[] } = {
  encrypt: ['publicKey', 'message', 'random'],
  decrypt: ['cipherText', 'secretKey'],
  keygen: ['seed'],
  encapsulate: ['publicKey', 'random'],
  decapsulate: ['cipherText', 'secretKey'],
  systemize: ['matrix'],
};

export function example<Name extends Operation>(
  operation: Name,
  driver: Driver<Name>,
  seed: number,
): { input: Input<Name>; expected: Output<Name> } {
  const stream = shake256.create().update(new TextEncoder().encode(`codekem example ${seed}`));
  const draw = (length: number) => stream.xof(length) as NewBytes;
  const input = driver.example(draw);
  if (!(FIELDS[operation] as readonly string[]).includes('random')) {
    return { input, expected: driver.software(input) };
  }
  // Only the draw that the software accepts is kept, so that the input can be used any number of times.
  let accepted = new Uint8Array();
  const remember = (length: number) => {
    accepted = draw(length);
    return accepted.slice();
  };
  const expected = driver.software({ ...input, random: remember });
  return { input: { ...input, random: () => accepted.slice() }, expected };
}
