// What happens on other threads, seen through a disk that is slow, takes little at a time, or fails.
import * as fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { beforeEach, expect, test, vi } from 'vitest';
import { allOrNothing } from '../../ts/cli/new-files.ts';
import { writeBehind } from '../../ts/cli/writers.ts';
import { chunksOf, digest, sample } from '../age/support.ts';
import { workspace } from './support.ts';

const disk = vi.hoisted(() => ({ writev: vi.fn(), fsync: vi.fn() }));
vi.mock('node:fs', async (original) => {
  const { promisify } = await import('node:util');
  const promised = (call) => ({ [promisify.custom]: call });
  const [writev, fsync] = [disk.writev, disk.fsync].map((call) => Object.assign(() => {}, promised(call)));
  return { ...(await original()), writev, fsync };
});
beforeEach(() => void vi.resetAllMocks());

const MIB = 1 << 20;
const data = sample(9 * MIB + 5);

test('short writes lose nothing, and the source stays within two batches of the disk', async () => {
  const written = [];
  let [made, taken, lead] = [0, 0, 0];
  disk.writev.mockImplementation(async (_, pieces) => {
    await nextTurn();
    const part = Buffer.concat(pieces).subarray(0, 700_001);
    written.push(part);
    taken += part.length;
    return { bytesWritten: part.length };
  });
  async function* source() {
    for await (const chunk of chunksOf(data, 1 << 16)) {
      made += chunk.length;
      lead = Math.max(lead, made - taken);
      yield chunk;
    }
  }
  await writeBehind(source(), 9);
  expect(digest(Buffer.concat(written))).toBe(digest(data));
  expect(lead).toBe(4 * MIB);
});

test.each([1, 5])(
  'a failure of write %i of 5 is thrown, and nothing is written after it',
  async (failing) => {
    disk.writev.mockImplementation(async (_, pieces) => {
      if (disk.writev.mock.calls.length === failing) throw new Error('no room');
      return { bytesWritten: Buffer.concat(pieces).length };
    });
    await expect(writeBehind(chunksOf(data), 9)).rejects.toThrow('no room');
    expect(disk.writev).toHaveBeenCalledTimes(failing);
  },
);

/** Creates a large file, and ends only once a flush of it has begun. */
function growing(path) {
  return allOrNothing((create) =>
    create(path, 0o600, async (descriptor) => {
      fs.ftruncateSync(descriptor, 20 * MIB);
      await expect.poll(() => disk.fsync.mock.calls.length, { timeout: 30_000 }).toBe(1);
    }),
  );
}

test('a file is flushed as it grows, and again at its end', async () => {
  await growing(workspace().path('out'));
  expect(disk.fsync).toHaveBeenCalledTimes(2);
});

test('a failed early flush fails the run, though a later one would pass', async () => {
  const { path, list } = workspace();
  disk.fsync.mockRejectedValueOnce(new Error('lost write'));
  await expect(growing(path('out'))).rejects.toThrow('lost write');
  expect(list()).not.toContain('out');
});
