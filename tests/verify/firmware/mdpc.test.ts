// The QC-MDPC firmware gives the library's bytes and errors: cross-compiled by clang and by GCC, and on the host
// under the sanitizers, where it takes many more cases.
import { describe, expect, test } from 'vitest';
import { onCortexM4 } from '../../../tools/firmware/cortex-m4/index.ts';
import { output } from '../../../tools/firmware/device.ts';
import { mdpcCalls } from '../../../tools/firmware/families/mdpc.ts';
import { onHost } from '../../../tools/firmware/native.ts';
import { sharedSources, workspaceOf } from '../../../tools/firmware/targets.ts';
import { schemeOf } from '../../../tools/wasm/kems.ts';
import { seal } from '../../../ts/api/mdpc/hybrid.ts';
import frozen from '../../fixtures/mdpc/vectors.json' with { type: 'json' };
import { paperModel, sampleFor } from '../../mdpc/model.ts';
import { concat } from '../../mdpc/ring-model.ts';
import { flip, fromHex, hex, seeded, sha256, shake256 } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';
import { cipherTextWith, edgeKeys, errorPositions, firmwareSets, messageFor, tape } from './mdpc-cases.ts';

const BUILDS = {
  clang: { cases: ALL ? 3 : 1, start: ({ name, verbs }) => onCortexM4(name, verbs) },
  gcc: { cases: ALL ? 3 : 1, start: ({ name, verbs }) => onCortexM4(name, verbs, { compiler: 'gcc' }) },
  host: { cases: ALL ? 100 : 12, start: ({ name }) => onHost(name) },
};

/** The library's calls, with the arguments of mdpcCalls. Each gives its outputs in order. */
const library = (kem, random) => ({
  keygen: () => Object.values(kem.keygen(random(32))),
  encrypt: (key, message) => [kem.textbook.encrypt(key, message, { random })],
  decrypt: (text, key) => [kem.textbook.decrypt(text, key)],
  encapsulate: (key) => Object.values(kem.encapsulate(key, { random })),
  decapsulate: (text, key) => [kem.decapsulate(text, key)],
  seal: async (key, message) => [await seal(schemeOf(kem), key, message, random)],
  async open(sealed, key) {
    const message = await kem.loadSecretKey(key).open(sealed);
    const room = sealed.length - kem.lengths.cipherText - 33;
    return [
      concat(message, new Uint8Array(room - message.length)),
      concat(Uint32Array.of(message.length, 0).buffer),
    ];
  },
});
const OUTPUTS = { keygen: 2, encapsulate: 2, open: 2 };

/** Makes each call on both sides, expects the same outputs, error and draws, and gives the device's result. */
function comparing(kem, calls) {
  const compare = async (verb, args) => {
    const draws = [];
    let left = args.at(-1);
    function random(length) {
      draws.push(length);
      if (length > left.length) throw { code: 'ERR_RANDOM' };
      const bytes = left.slice(0, length);
      left = left.subarray(length);
      return bytes;
    }
    const result = await calls[verb](...args);
    const outputs = result.buffers.slice(0, OUTPUTS[verb] ?? 1);
    const expected = await (async () => ({
      status: 'OK',
      outputs: await library(kem, random)[verb](...args),
    }))().catch(({ code }) => ({
      status: code,
      outputs: outputs.map(({ length }) => new Uint8Array(length)),
    }));
    expect([result.status, outputs.map(hex), result.draws]).toEqual([
      expected.status,
      expected.outputs.map(hex),
      draws,
    ]);
    return result;
  };
  return Object.fromEntries(Object.keys(calls).map((verb) => [verb, (...args) => compare(verb, args)]));
}

const expectStatus = async (call, status) => expect((await call).status).toBe(status);
const isZero = (bytes) => bytes.every((byte) => byte === 0);

// By default, the larger size runs with one scheme to a build.
const QUICK = ['mdpcNiederreiter9857 clang', 'mdpcMcEliece9857 gcc'];
const runs = firmwareSets
  .flatMap((set) => Object.keys(BUILDS).map((build) => ({ ...set, build })))
  .filter(({ name, model, build }) => ALL || model.r === 4801 || QUICK.includes(`${name} ${build}`));

describe.each(runs)('$name, $build', async (set) => {
  const { name, kind, kem, model, build } = set;
  const { r, d, t, bytes: R } = model;
  const { cases, start } = BUILDS[build];
  const device = await start(set);
  const calls = mdpcCalls(name, device.call);
  const both = comparing(kem, calls);
  const { publicKey, secretKey } = kem.keygen(seeded(name)(32));
  const { cipherText } = kem.encapsulate(publicKey, { random: seeded(name) });
  const message = kem.textbook.decrypt(cipherText, secretKey);
  const seals = kind === 'Niederreiter';

  test('the frozen vector', async () => {
    const vector = frozen[name];
    const random = shake256(2000, fromHex(vector.seed));
    const [pk, sk] = (await calls.keygen(fromHex(vector.seed))).buffers;
    const [text, secret] = (await calls.encapsulate(pk, random)).buffers;
    const [plain] = (await calls.decrypt(text, sk)).buffers;
    expect({
      secretKey: hex(sk),
      publicKeySha256: sha256(pk),
      cipherTextSha256: sha256(text),
      sharedSecret: hex(secret),
      rejectionSecret: hex((await calls.decapsulate(flip(text, 0), sk)).buffers[0]),
      messageSha256: sha256(plain),
      textbookSha256: sha256((await calls.encrypt(pk, plain, random)).buffers[0]),
    }).toEqual({ ...vector, seed: undefined, sealed: undefined });
    if (!seals) return;
    const [opened, length] = (await calls.open(fromHex(vector.sealed), sk)).buffers;
    expect(Buffer.from(opened.subarray(0, length[0])).toString()).toBe('abc');
  });

  test(`${cases} seeded exchanges`, async () => {
    for (let i = 0; i < cases; i++) {
      const [pk, sk] = (await both.keygen(tape(`key ${i}`))).buffers;
      const [text] = (await both.encapsulate(pk, tape(i))).buffers;
      await both.decapsulate(text, sk);
      await both.decapsulate(flip(text, (97 * i) % r), sk);
      await both.encrypt(pk, (await both.decrypt(text, sk)).buffers[0], tape(i));
    }
  });

  test('extreme errors, keys and random bytes', async () => {
    for (const positions of errorPositions(set)) {
      const [text] = (await both.encrypt(publicKey, messageFor(set, positions), sampleFor(positions, 2 * r)))
        .buffers;
      await both.decrypt(text, secretKey);
    }
    const edge = edgeKeys(set);
    await both.decapsulate(cipherTextWith(set, edge.publicKey, t), edge.secretKey);
    for (const byte of [0, 0xff]) await both.encapsulate(publicKey, new Uint8Array(2000).fill(byte));
  });

  test('rejections', async () => {
    for (const count of [0, t - 1, t + 1]) {
      await expectStatus(both.decrypt(cipherTextWith(set, publicKey, count), secretKey), 'ERR_DECODING');
    }
    // For McEliece, t errors decode but are not those of the message.
    for (const count of [t - 1, t]) await both.decapsulate(cipherTextWith(set, publicKey, count), secretKey);
  });

  // Any decoder that succeeds gives the same message. Only near failure do its rules show.
  test('keys that fail often fail exactly when the library does', async () => {
    const verdicts = new Set();
    for (let i = 0; i < 6 * cases; i++) {
      const h = model.sampleCode(tape(`weak ${i}`), { 4801: 1200, 9857: 3250 }[r]);
      const key = model.encodeKey(h, new Uint8Array(32));
      verdicts.add((await both.decrypt(cipherTextWith(set, kem.getPublicKey(key), t, i), key)).status);
    }
    expect(verdicts).toEqual(new Set(['OK', 'ERR_DECODING']));
  });

  test('what the library refuses', async () => {
    const spareBits = (bytes) =>
      Array.from({ length: bytes.length / R }, (_, b) =>
        [r, 8 * R - 1].map((bit) => flip(bytes, 8 * R * b + bit)),
      ).flat();
    for (const key of [
      new Uint8Array(R),
      flip(publicKey, 0),
      ...spareBits(publicKey),
      ...spareBits(flip(publicKey, 0)),
    ]) {
      await expectStatus(both.encapsulate(key, tape(0)), 'ERR_PUBLIC_KEY');
      await expectStatus(both.encrypt(key, message, tape(0)), 'ERR_PUBLIC_KEY');
      if (seals) await expectStatus(both.seal(key, message, tape(0)), 'ERR_PUBLIC_KEY');
    }
    const weights = seals ? [flip(message, 0), new Uint8Array(2 * R), new Uint8Array(2 * R).fill(1)] : [];
    for (const bad of [...spareBits(message), ...weights]) {
      await expectStatus(both.encrypt(publicKey, bad, tape(0)), 'ERR_MESSAGE');
    }
    for (const bad of spareBits(cipherText)) {
      for (const verb of ['decrypt', 'decapsulate'])
        await expectStatus(both[verb](bad, secretKey), 'ERR_CIPHERTEXT');
    }
    const positions = new Uint16Array(secretKey.slice().buffer);
    const damaged = [0, d].flatMap((h) => [
      positions.with(h + 1, positions[h]),
      positions.with(h, positions[h + 2]),
      positions.with(h + d - 1, r),
      positions.with(h + d - 1, 0xffff),
    ]);
    for (const key of [
      new Uint8Array(secretKey.length),
      ...damaged.map(({ buffer }) => new Uint8Array(buffer)),
    ]) {
      for (const verb of ['decrypt', 'decapsulate', ...(seals ? ['open'] : [])])
        await expectStatus(both[verb](cipherText, key), 'ERR_SECRET_KEY');
    }
  });

  test('a random callback that fails gives an error, and no output', async () => {
    await expectStatus(both.keygen(new Uint8Array(31)), 'ERR_RANDOM');
    await expectStatus(both.encapsulate(publicKey, new Uint8Array(1)), 'ERR_RANDOM');
    if (!seals) return expectStatus(both.encrypt(publicKey, message, new Uint8Array(1)), 'ERR_RANDOM');
    for (const length of [0, 4 * t])
      await expectStatus(both.seal(publicKey, message, tape(0).slice(0, length)), 'ERR_RANDOM');
  });

  test('decapsulate spends the key, unless it refuses the ciphertext', async () => {
    const keyAfter = async (text) => (await calls.decapsulate(text, secretKey)).buffers.at(-1);
    for (const text of [cipherText, flip(cipherText, 0)]) expect(isZero(await keyAfter(text))).toBe(true);
    expect(await keyAfter(flip(cipherText, r))).toEqual(secretKey);
  });

  if (!seals) return;

  test('seal and open, at every kind of length', async () => {
    const lengths = build === 'host' ? [...new Array(50).keys(), 70_000] : [0, 15, 16, 300];
    for (const length of lengths) {
      const [sealed] = (await both.seal(publicKey, seeded('text')(length), tape(length))).buffers;
      const { status, buffers } = await both.open(sealed, secretKey);
      expect([status, isZero(buffers.at(-1))]).toEqual(['OK', true]);
    }
  });

  test('every forgery gives one error, and spends the key', async () => {
    const sealed = model.seal(publicKey, seeded('forged')(20), seeded('forged'));
    const padded = (...end) =>
      model.seal(publicKey, concat(new Uint8Array(32 - end.length), end), seeded(0), false);
    const forgeries = [
      ...[0, r, 8 * R, 8 * (R + 32), 8 * (R + 48) - 1, 8 * sealed.length - 1].map((bit) => flip(sealed, bit)),
      ...[0, 1, R, R + 32, R + 48, sealed.length - 1].map((length) => sealed.subarray(0, length)),
      ...[padded(0), padded(1, 2), padded(...new Array(17).fill(17)), padded(...new Array(15).fill(16))],
    ];
    for (const forgery of forgeries) {
      const { status, buffers } = await both.open(forgery, secretKey);
      expect([status, isZero(buffers.at(-1))]).toEqual(['ERR_SEAL_BROKEN', true]);
    }
  });

  test('a syndrome that does not decode gets the keys that come from z', async () => {
    const syndrome = flip(cipherText, 0);
    const keys = model.hybridKeys(0, secretKey.subarray(-32), syndrome);
    await expectStatus(both.open(model.wrap(syndrome, keys, new Uint8Array(16), message), secretKey), 'OK');
  });

  test('too little room does not spend the key, and too long a message is not read', async () => {
    const { status, buffers } = await calls.open(
      await kem.seal(publicKey, new Uint8Array(32)),
      secretKey,
      46,
    );
    expect([status, isZero(buffers[0]), buffers.at(-1)]).toEqual(['ERR_LENGTH', true, secretKey]);
    const rest = [publicKey, { random: tape(0) }, { workspace: workspaceOf(name) }];
    await expectStatus(device.call('seal', output(1), message, 2 ** 30 + 1, ...rest), 'ERR_LIMIT');
  });
});

test('key generation starts again when h1 has no inverse', async () => {
  const model = paperModel({ r: 8191, d: 45, t: 84 });
  const firstH1 = (seed) => model.sampleCode(shake256(360, [3, 0xff, 0x1f], seed))[1];
  const seed = Array.from({ length: 60 }, (_, i) => seeded(i)(32)).find(
    (bytes) => !model.invert(firstH1(bytes)),
  );
  const chip = await onCortexM4('retry', ['keygen'], {
    sources: ['tests/verify/firmware/mdpc-retry.c', ...sharedSources()],
  });
  const { buffers, draws } = await chip.call(
    'keygen',
    output(1024),
    output(212),
    { random: seed },
    { workspace: 4096 },
  );
  expect([buffers, draws]).toEqual([Object.values(model.keygen(seed)), [32]]);
});

// A decoder that fails wanders, so the least difference in a rule or in the number of passes shows at its end.
test.each([
  ['mdpcNiederreiter4801', []],
  ['mdpcNiederreiter9857', ['-DLARGE']],
])("%s fails with the model's very syndrome weight", async (name, flags) => {
  const set = firmwareSets.find((candidate) => candidate.name === name);
  const { kem, model } = set;
  const sources = ['tests/verify/firmware/mdpc-decoder.c', ...sharedSources()];
  const chip = await onCortexM4('decoder', ['syndrome_weight'], { sources, flags });
  const { publicKey, secretKey } = kem.keygen(new Uint8Array(32));
  const h = model.sampleCode(shake256(8 * model.d, [3, model.r & 255, model.r >> 8], new Uint8Array(32)));
  for (const count of [model.t + 30, model.t + 40]) {
    const text = cipherTextWith(set, publicKey, count);
    const { weights } = model.decode(model.multiply(model.unpack(text), h[1]), h);
    const { status } = await chip.call('syndrome_weight', text, secretKey, { workspace: workspaceOf(name) });
    expect([model.passes + 1, Number(status)]).toEqual([weights.length, weights.at(-1)]);
  }
});
