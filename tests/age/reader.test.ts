import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteReader } from '../../ts/age/reader.ts';
import { hex } from '../support/bytes.ts';
import { chunksOf, fuzz, sample } from './support.ts';

/** A source that does all it may: it reuses one array, and wipes it at the end. */
async function* reusing(bytes, sizes) {
  const memory = Buffer.alloc(40);
  for (let at = 0, i = 0; at < bytes.length; i++) {
    const piece = bytes.subarray(at, at + (sizes[i] ?? 7));
    memory.fill(0xee).set(piece);
    yield memory.subarray(0, piece.length);
    at += piece.length;
  }
  memory.fill(0);
}

test('any looks and skips, over any pieces, show the bytes of the source', () => {
  const lengths = fc.array(fc.nat(40), { size: 'medium' });
  const property = fc.asyncProperty(
    fc.nat(300),
    lengths,
    lengths,
    lengths,
    async (total, sizes, looks, skips) => {
      const bytes = sample(300).subarray(0, total);
      const reader = new ByteReader(reusing(bytes, sizes));
      let at = 0;
      for (const [i, length] of looks.entries()) {
        const seen = await reader.peek(length);
        expect(hex(seen)).toBe(hex(bytes.subarray(at, at + length)));
        const skipped = Math.min(skips[i] ?? 0, seen.length);
        reader.skip(skipped);
        at += skipped;
      }
    },
  );
  return fuzz(property, 300);
});

test('only a look that spans pieces is copied', async () => {
  const bytes = sample(60);
  const reader = new ByteReader(chunksOf(bytes, 30));
  const isCopy = [];
  for (let i = 0; i < 7; i++) {
    isCopy.push((await reader.peek(9)).buffer !== bytes.buffer);
    reader.skip(8);
  }
  expect(isCopy).toEqual([false, false, false, true, false, false, false]);
});

test('what a look shows of shared memory cannot change', async () => {
  const shared = new Uint8Array(new SharedArrayBuffer(8));
  const seen = await new ByteReader(chunksOf(shared)).peek(4);
  shared.fill(1);
  expect(hex(seen)).toBe('00000000');
});
