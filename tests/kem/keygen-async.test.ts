import { afterEach, describe, expect, test, vi } from 'vitest';
import { seedFor, sha256 } from '../support/bytes.ts';
import { findKem, hybrids, smallKems } from '../support/kems.ts';

const digest = ({ publicKey, secretKey }) => sha256(publicKey) + sha256(secretKey);

/** Makes every step look slow, so that the slices do not depend on this machine's speed. */
function slowClock() {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
}
afterEach(() => vi.restoreAllMocks());

describe.each([...smallKems, ...hybrids])('$name', (kem) => {
  const seed = seedFor(kem, 'async');

  test('progress rises within an attempt, and ends at 1', async () => {
    slowClock();
    const reports = [];
    await kem.keygenAsync({ seed, onProgress: (progress) => reports.push(progress) });
    expect(reports[0]).toEqual({ attempt: 1, fraction: 0 });
    expect(reports.filter(({ fraction }) => fraction >= 1)).toEqual([reports.at(-1)]);
    reports.slice(1).forEach(({ attempt, fraction }, i) => {
      if (attempt === reports[i].attempt) expect(fraction).toBeGreaterThan(reports[i].fraction);
      else expect([attempt, fraction]).toEqual([reports[i].attempt + 1, 0]);
    });
  });

  test('the seed may be wiped as soon as the call returns', async () => {
    const copy = Buffer.from(seed);
    const pending = kem.keygenAsync({ seed: copy });
    copy.fill(0);
    expect(digest(await pending)).toBe(digest(kem.keygen(seed)));
  });

  test('eight at once, with synchronous calls between their slices, give the right keys', async () => {
    slowClock();
    const seeds = Array.from({ length: 8 }, (_, i) => seedFor(kem, i));
    const { publicKey, secretKey } = kem.keygen();
    const onProgress = () => {
      const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
      expect(kem.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
    };
    const pairs = await Promise.all(seeds.map((each) => kem.keygenAsync({ seed: each, onProgress })));
    expect(pairs.map(digest)).toEqual(seeds.map((each) => digest(kem.keygen(each))));
  });
});

describe('on a large key', () => {
  const kem = findKem('mceliece8192128f');

  test('the event loop turns between any two slices, of any key generations', async () => {
    slowClock();
    let turns = 0;
    let ticker = setImmediate(function tick() {
      turns++;
      ticker = setImmediate(tick);
    });
    const seen = [];
    await Promise.all([1, 2, 3].map(() => kem.keygenAsync({ onProgress: () => seen.push(turns) })));
    clearImmediate(ticker);
    expect(seen.length).toBeGreaterThan(150);
    expect(new Set(seen).size).toBe(seen.length);
  });

  test.each([0, 0.5, 1])('an abort at fraction %d stops it at once, with the reason', async (at) => {
    slowClock();
    const controller = new AbortController();
    const reason = new Error('enough');
    const onProgress = vi.fn(({ fraction }) => {
      expect(controller.signal.aborted).toBe(false);
      if (fraction >= at) controller.abort(reason);
    });
    await expect(kem.keygenAsync({ signal: controller.signal, onProgress })).rejects.toBe(reason);
    expect((await kem.keygenAsync()).publicKey).toHaveLength(kem.lengths.publicKey);
  });

  test('a signal that is aborted already starts nothing', async () => {
    const onProgress = vi.fn();
    await expect(kem.keygenAsync({ signal: AbortSignal.abort(), onProgress })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(onProgress).not.toHaveBeenCalled();
  });

  test('an error in onProgress comes back as it is', async () => {
    const failure = new RangeError('mine');
    const onProgress = () => {
      throw failure;
    };
    await expect(kem.keygenAsync({ onProgress })).rejects.toBe(failure);
  });

  test('three in a row, synchronously, fit the stack', () => {
    for (let i = 0; i < 3; i++) {
      const { publicKey, secretKey } = findKem('mceliece8192128').keygen();
      const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
      expect(kem.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
    }
  });
});
