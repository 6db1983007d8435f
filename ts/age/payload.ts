// The payload of an age file: a nonce, then sealed chunks. age-encryption's own has no way to take a faster
// cipher, and gives one error for every kind of damage.
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { cipher } from '#cipher';
import { TAG_BYTES } from '../runtime/chacha20-poly1305.ts';
import { KemError } from '../support/errors.ts';
import type { ByteReader } from './reader.ts';

export const NONCE_BYTES = 16;
const CHUNK_BYTES = 1 << 16;
const SEALED_CHUNK_BYTES = CHUNK_BYTES + TAG_BYTES;

function payloadKey(fileKey: Uint8Array, nonce: Uint8Array): Uint8Array {
  return hkdf(sha256, fileKey, nonce, utf8ToBytes('payload'), 32);
}

/** An 11-byte big-endian counter, then 1 for the last chunk and 0 for the others. */
function chunkNonce(index: number, isLast: boolean): Uint8Array {
  const nonce = new Uint8Array(12);
  new DataView(nonce.buffer).setBigUint64(3, BigInt(index));
  nonce[11] = Number(isLast);
  return nonce;
}

/** Cuts the input into one or more chunks of `size` bytes. The last may be shorter. */
async function* split(input: ByteReader, size: number) {
  for (let index = 0, isLast = false; !isLast; index++) {
    const ahead = await input.peek(size + 1);
    const chunk = ahead.subarray(0, size);
    isLast = ahead.length <= size;
    yield { chunk, index, isLast };
    input.skip(chunk.length);
  }
}

export async function* sealPayload(input: ByteReader, fileKey: Uint8Array) {
  const nonce = randomBytes(NONCE_BYTES);
  const key = payloadKey(fileKey, nonce);
  try {
    yield nonce;
    for await (const { chunk, index, isLast } of split(input, CHUNK_BYTES)) {
      for (const piece of cipher.seal(key, chunkNonce(index, isLast), chunk)) yield piece;
    }
  } finally {
    key.fill(0);
  }
}

function damaged(cause: string): KemError {
  return new KemError('ERR_FILE_DAMAGED', `The file ${cause}`);
}

/** Yields only what is authentic, and throws unless the file ends exactly where its writer ended it. */
export async function* openPayload(input: ByteReader, fileKey: Uint8Array) {
  const nonce = await input.peek(NONCE_BYTES);
  if (nonce.length < NONCE_BYTES) throw damaged('is cut short just after its header');
  const key = payloadKey(fileKey, nonce);
  input.skip(NONCE_BYTES);
  try {
    for await (const { chunk, index, isLast } of split(input, SEALED_CHUNK_BYTES)) {
      if (chunk.length < TAG_BYTES) throw damaged('is cut short');
      if (chunk.length === TAG_BYTES && index > 0) throw damaged('is cut short, or ends in an empty chunk');
      const plain = cipher.open(key, chunkNonce(index, isLast), chunk);
      if (plain) {
        yield plain;
        continue;
      }
      // A full chunk that opens under the other flag is intact, and shows that the end has moved.
      const isFull = chunk.length === SEALED_CHUNK_BYTES;
      const misplaced = isFull && cipher.open(key, chunkNonce(index, !isLast), chunk);
      if (misplaced) {
        yield misplaced;
        throw damaged(isLast ? 'is cut short' : 'has extra bytes after its end');
      }
      const cause = isLast ? 'is cut short, damaged or extended' : 'is damaged';
      throw damaged(`${cause}: only the first ${index * CHUNK_BYTES} bytes of its content are authentic`);
    }
  } finally {
    key.fill(0);
  }
}
