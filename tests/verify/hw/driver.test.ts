// The C driver, compiled against the Verilated AXI4-Lite wrapper. With --all, also at other sizes and widths.

import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { output } from '../../../tools/firmware/device.ts';
import { cores } from '../../../tools/hw/models.ts';
import { CLASSIC_SIZES } from '../../../ts/api/classic/sizes.ts';
import { classicKems } from '../../classic/sets.ts';
import { fromHex, hex, seeded, seedFor, sha256 } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { startBoard } from './bus/board.ts';

const [KEPT, NEVER] = [0, 2 ** 32 - 1];
const kemNamed = (name) => classicKems.find((kem) => kem.name === name);
const windowOf = (region) => (region + 1) << 22;
const wordsOf = (bytes) => Array.from(new Uint32Array(bytes.buffer));

function design(size, configuration, widths = {}) {
  const { m, n, t } = CLASSIC_SIZES[size];
  const { top, parameters } = cores.get(`mceliece348864-${configuration}`);
  const kem = kemNamed(`${size}pc`);
  return {
    name: `${size}-${configuration}`,
    kem,
    top,
    parameters: { ...parameters, M: m, N: n, T: t, ...widths },
  };
}

/** The driver's calls, each of which gives its status and then its outputs. */
function driverOf(call, { kem, parameters }) {
  const { publicKey, cipherText } = kem.lengths;
  async function run(verb, lengths, ...inputs) {
    const { status, buffers } = await call(verb, ...lengths.map(output), ...inputs);
    return [status, ...buffers.slice(0, lengths.length).map(hex)];
  }
  return {
    call,
    keygen: (random) => run('keygen', [publicKey, 40 + 2 * parameters.T], { random }),
    encapsulate: (key, random) => run('encapsulate', [cipherText, 32], key, { random }),
    decapsulate: (sent, key) => run('decapsulate', [32], sent, key),
    peek: async (offset, length) => wordsOf((await call('peek', offset, output(length), length)).buffers[0]),
  };
}

/** What a call gives that fails: its outputs are zeros. */
const failure = (status, outputs = 1) => [status, ...Array(outputs).fill(expect.stringMatching(/^0+$/))];

const main = design('mceliece348864', 'fast');
// Between them: blocks that start inside a byte, spare bits, an odd t, and draws of t candidates.
const others = [
  design('mceliece348864', 'light', { S: 12 }),
  design('mceliece6960119', 'fast'),
  design('mceliece8192128', 'fast'),
];
const drivers = new Map();
beforeAll(async () => {
  for (const core of ALL ? [main, ...others] : [main])
    drivers.set(core.name, driverOf(await startBoard(core, '-O1'), core));
});

if (!ALL) test.skip('other sizes and widths: only with --all', () => {});

describe.each(ALL ? [main, ...others] : [main])('$name and outside vectors', ({ name, kem, parameters }) => {
  const path = new URL(`../../../../shared/classic-mceliece/vectors/${kem.name}.json`, import.meta.url);
  if (!existsSync(path)) return test.skip('../shared/classic-mceliece/vectors is absent', () => {});
  const file = JSON.parse(readFileSync(path, 'utf8'));
  const pairs = new Map();
  const keysOf = (delta) => pairs.get(delta) ?? pairs.set(delta, kem.keygen(fromHex(delta))).get(delta);

  test('keygen, from the seed with the fewest restarts', async () => {
    const [{ delta, pkSha256, skSha256 }] = [...file.vectors, ...file.keygen].sort(
      (a, b) => a.failedAttempts.length - b.failedAttempts.length,
    );
    const [status, publicKey, secretKey] = await drivers.get(name).keygen(fromHex(delta));
    const rest = hex(keysOf(delta).secretKey.subarray(40 + 2 * parameters.T));
    expect([status, sha256(fromHex(publicKey)), sha256(fromHex(secretKey + rest))]).toEqual([
      'OK',
      pkSha256,
      skSha256,
    ]);
  });

  test.each([...file.vectors, ...file.encap])(
    'encapsulate %#',
    async ({ delta, encapRandom = [], pkXor, ct, ss }) => {
      const publicKey = keysOf(delta).publicKey.slice();
      if (pkXor) publicKey[pkXor.offset] ^= pkXor.mask;
      const result = await drivers.get(name).encapsulate(publicKey, fromHex(encapRandom.join('')));
      expect(result).toEqual(pkXor ? failure('ERR_PUBLIC_KEY', 2) : ['OK', ct, ss]);
    },
  );

  let kept = null;
  test.each([...file.vectors, ...file.decap])('decapsulate %#', async ({ delta, ct, ss, result }) => {
    const secret = await drivers
      .get(name)
      .decapsulate(fromHex(ct), delta === kept ? KEPT : keysOf(delta).secretKey);
    expect(secret).toEqual(result === 'invalid' ? failure('ERR_CIPHERTEXT') : ['OK', ss]);
    if (result !== 'invalid') kept = delta;
  });
});

describe('with the library', () => {
  const { kem } = main;
  const seed = seedFor(kem, 'driver 0');
  const { publicKey, secretKey } = kem.keygen(seed);
  const draws = [];
  const source = seeded('driver');
  const sent = kem.encapsulate(publicKey, { random: (length) => draws[draws.push(source(length)) - 1] });
  const random = fromHex(draws.map(hex).join(''));
  const [encapsulated, decapsulated] = [
    ['OK', hex(sent.cipherText), hex(sent.sharedSecret)],
    ['OK', hex(sent.sharedSecret)],
  ];

  let driver = null;
  const status = async (...args) => (await driver.call(...args)).status;
  const expectIdle = async () => expect(await driver.peek(4, 4)).toEqual([0]);
  beforeAll(() => {
    driver = drivers.get(main.name);
  });

  test("the header's lengths are the library's", async () => {
    const expected = Object.entries(CLASSIC_SIZES).flatMap(([size, { t }]) => {
      const { lengths } = kemNamed(`${size}pc`);
      return [lengths.publicKey, 40 + 2 * t, lengths.cipherText];
    });
    expect(wordsOf((await driver.call('lengths', output(60))).buffers[0])).toEqual(expected);
  });

  test('a mapped core is reset, and another device is not written to', async () => {
    const image = (id) => Uint32Array.of(id, 0, 0, 0, 0, 0, 0, 0, 12, 3488, 64, 16);
    for (const [id, expected, reset] of [
      [0x434b000a, 'OK', 1],
      [0x434b0009, 'ERR_DEVICE', 0],
    ]) {
      const { status, buffers } = await driver.call('open_mapped', new Uint8Array(image(id).buffer), 48);
      expect([status, wordsOf(buffers[0])]).toEqual([expected, Array.from(image(id).with(3, reset))]);
    }
  });

  test('a core for another set is refused, and so is every call after that', async () => {
    expect(await status('open', 12, 3488, 63)).toBe('ERR_DEVICE');
    expect(await status('erase')).toBe('ERR_DEVICE');
    expect(await status('open', 12, 3488, 64)).toBe('OK');
  });

  test('there is no kept key at first', async () => {
    expect(await driver.encapsulate(KEPT, random)).toEqual(failure('ERR_PUBLIC_KEY', 2));
    expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(failure('ERR_SECRET_KEY'));
  });

  test('a public key of zeros, or from a memory that fails, is not kept', async () => {
    expect(await driver.encapsulate(new Uint8Array(publicKey.length), random)).toEqual(
      failure('ERR_PUBLIC_KEY', 2),
    );
    expect(await status('load', publicKey, 1000)).toBe('ERR_READ');
    expect(await driver.encapsulate(KEPT, random)).toEqual(failure('ERR_PUBLIC_KEY', 2));
  });

  test('a public key loads through a callback', async () => {
    expect(await status('load', publicKey, publicKey.length)).toBe('OK');
    expect(await driver.encapsulate(KEPT, random)).toEqual(encapsulated);
  });

  test('a key generation that times out leaves no key', async () => {
    await driver.call('limit', 10, NEVER);
    expect(await driver.keygen(seed)).toEqual(failure('ERR_TIMEOUT', 2));
    expect(await status('limit', NEVER, NEVER)).toBe('9');
    await expectIdle();
    expect(await driver.encapsulate(KEPT, random)).toEqual(failure('ERR_PUBLIC_KEY', 2));
  });

  test('key generation leaves both keys in the core', async () => {
    const { status, buffers, draws } = await driver.call('keygen', 0, output(168), { random: seed });
    expect([status, hex(buffers[0]), draws]).toEqual(['OK', hex(secretKey.subarray(0, 168)), [32]]);
    expect(await driver.encapsulate(KEPT, random)).toEqual(encapsulated);
    expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(decapsulated);
  });

  test('a random source that fails, or repeats itself 256 times, ends the call and keeps the keys', async () => {
    expect(await driver.keygen(new Uint8Array())).toEqual(failure('ERR_RANDOM', 2));
    expect(await driver.encapsulate(KEPT, new Uint8Array())).toEqual(failure('ERR_RANDOM', 2));
    const stuck = await driver.call('encapsulate', output(128), output(32), KEPT, {
      random: new Uint8Array(300 * 256),
    });
    expect([stuck.status, stuck.draws]).toEqual(['ERR_RANDOM', Array(256).fill(256)]);
    await expectIdle();
    expect(await driver.encapsulate(KEPT, random)).toEqual(encapsulated);
  });

  test('a key of zeros or of an f set is refused, and the kept one stays', async () => {
    for (const key of [
      new Uint8Array(168),
      kemNamed('mceliece348864pcf').keygen(seedFor(kem, 'swaps')).secretKey,
    ]) {
      expect(await driver.decapsulate(sent.cipherText, key)).toEqual(failure('ERR_SECRET_KEY'));
    }
    expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(decapsulated);
  });

  test.each([
    ['ERR_TIMEOUT', 100, NEVER],
    ['ERR_DEVICE', NEVER, 5],
    ['ERR_DEVICE', NEVER, 100],
  ])(
    'after %s (polls %i, accesses %i) the core is idle, and the kept key works',
    async (error, ...limits) => {
      await driver.call('limit', ...limits);
      expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(failure(error));
      await driver.call('limit', NEVER, NEVER);
      await expectIdle();
      expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(decapsulated);
    },
  );

  test('a secret key that was cut off by a failed access is not kept', async () => {
    await driver.call('limit', NEVER, 5);
    expect(await driver.decapsulate(sent.cipherText, secretKey)).toEqual(failure('ERR_DEVICE'));
    expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(failure('ERR_SECRET_KEY'));
    expect(await driver.decapsulate(sent.cipherText, secretKey)).toEqual(decapsulated);
  });

  test('erase leaves zeros and no kept key, and the core works on', async () => {
    const secrets = async () => [
      ...(await driver.peek(windowOf(0), 168)).toSpliced(8, 2),
      ...(await driver.peek(windowOf(4), 32)),
    ];
    expect(await secrets()).not.toContain(0);
    expect(await status('erase')).toBe('OK');
    expect(await secrets()).toEqual(Array(48).fill(0));
    expect(await driver.encapsulate(KEPT, random)).toEqual(failure('ERR_PUBLIC_KEY', 2));
    expect(await driver.decapsulate(sent.cipherText, KEPT)).toEqual(failure('ERR_SECRET_KEY'));
    expect(await driver.decapsulate(sent.cipherText, secretKey)).toEqual(decapsulated);
  });
});
