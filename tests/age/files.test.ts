import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { armor, Decrypter, Encrypter, Stanza } from 'age-encryption';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as age from '../../ts/age/index.ts';
import { longLivedKems } from '../../ts/api/catalog.ts';
import {
  alice,
  CHUNK,
  digest,
  drain,
  expectRefusal,
  fixture,
  flip,
  piecesOf,
  refusal,
  SAVED,
  SMALL,
  sample,
} from './support.ts';

const { decrypt, encrypt, generateIdentity, loadIdentity, loadRecipient } = age;
const identity = await loadIdentity(alice.identity);
const recipient = await loadRecipient(alice.recipient);
const bob = await generateIdentity(SMALL);
const plain = sample(2 * CHUNK + 100);
const file = await encrypt(plain, recipient);
const headerLength = file.length - plain.length - 4 * 16;

const streamOf = (bytes, size) => ReadableStream.from(piecesOf(bytes, size));
const expectPlain = (bytes) => expect(digest(bytes)).toBe(digest(plain));

/** A file that age-encryption writes by itself. Each of `recipients` is a recipient or a list of stanzas. */
function writeWith(...recipients) {
  const encrypter = new Encrypter();
  for (const each of recipients)
    encrypter.addRecipient(Array.isArray(each) ? { wrapFileKey: () => each } : each);
  return encrypter.encrypt(plain);
}

/** A stream that repeats `piece` after `start` for ever, and records what happens to it. */
function endless(piece, start = piece) {
  const log = { bytes: 0, cancelled: undefined };
  const source = {
    pull(controller) {
      const next = log.bytes === 0 ? start : piece;
      log.bytes += next.length;
      controller.enqueue(next);
    },
    cancel(reason) {
      log.cancelled = reason;
    },
  };
  return { log, stream: new ReadableStream(source, { highWaterMark: 0 }) };
}

describe('the entry point', () => {
  test('exports six functions', () => {
    expect(Object.keys(age).sort().join()).toBe(
      'decrypt,encrypt,generateIdentity,loadIdentity,loadRecipient,protectIdentity',
    );
  });

  test('needs nothing of Node', async () => {
    const options = { entryPoints: ['ts/age/index.ts'], bundle: true, write: false, format: 'esm' };
    const { outputFiles } = await build({
      ...options,
      platform: 'browser',
      packages: 'external',
      external: ['#wasm/*'],
    });
    expect(outputFiles[0].text).toContain('codekem/v1');
    expect(outputFiles[0].text.match(/["']node:|(?<!globalThis\.)\bBuffer\b|\bprocess\./)).toBeNull();
  });
});

describe('bytes', () => {
  test.each([0, 5])('a message of %i bytes takes one call each way, and any damage fails', async (length) => {
    const sealed = await encrypt(sample(length), bob.recipient);
    expect(await decrypt(sealed, bob.identity)).toEqual(sample(length));
    await expectRefusal(decrypt(flip(sealed, -1), bob.identity), 'ERR_FILE_DAMAGED', /damaged/);
    await expectRefusal(decrypt(sealed.subarray(0, -1), bob.identity), 'ERR_FILE_DAMAGED', /cut short/);
  });

  const padded = (bytes) => Uint8Array.from([...sample(8), ...bytes, ...sample(8)]).buffer;
  test.each(
    Object.entries({
      Buffer: (bytes) => Buffer.from(bytes),
      ArrayBuffer: (bytes) => bytes.slice().buffer,
      'DataView at an offset': (bytes) => new DataView(padded(bytes), 8, bytes.length),
      'Uint16Array at an offset': (bytes) => new Uint16Array(padded(bytes), 8, bytes.length / 2),
      'array of another realm': (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes }),
      'buffer of another realm': (bytes) => runInNewContext('Uint8Array.from(bytes).buffer', { bytes }),
      'view of shared memory': (bytes) =>
        Object.assign(new Uint8Array(new SharedArrayBuffer(bytes.length)), bytes),
    }),
  )('a %s passes whole, alone or as a chunk', async (_, wrap) => {
    // The length makes the encrypted file's even too.
    const data = sample(1000 + (headerLength % 2));
    const even = sample(1000);
    expect(await decrypt(await encrypt(wrap(even), recipient), identity)).toEqual(even);
    expect(await decrypt(wrap(await encrypt(data, recipient)), identity)).toEqual(data);
    const { bytes } = await drain(await encrypt(ReadableStream.from([wrap(even), wrap(even)]), recipient));
    expect(await decrypt(bytes, identity)).toEqual(Uint8Array.from([...even, ...even]));
  });

  test('the caller may wipe data and keys as soon as the call returns, and ours wipes neither', async () => {
    const inputs = [Buffer.from(plain), fixture('alice.pub'), Buffer.from(file), fixture('alice.key')];
    const [sealed, opened] = [encrypt(inputs[0], inputs[1]), decrypt(inputs[2], inputs[3])];
    for (const input of inputs) input.fill(0);
    expectPlain(await opened);
    const kept = Buffer.from(await sealed);
    expectPlain(await decrypt(kept, identity));
    expect(digest(kept)).toBe(digest(await sealed));
  });

  test('a result fills its buffer', async () => {
    expect((await decrypt(file, identity)).buffer.byteLength).toBe(plain.length);
  });

  test('a large array lets the event loop turn at least once a MiB', async () => {
    let turns = 0;
    let isDone = false;
    const sealed = encrypt(new Uint8Array(16 << 20), recipient).finally(() => {
      isDone = true;
    });
    for (; !isDone; turns++) await nextTurn();
    await sealed;
    expect(turns).toBeGreaterThanOrEqual(16);
  });

  const detached = new Uint8Array(8);
  structuredClone(detached, { transfer: [detached.buffer] });
  test.each([
    ['text', /got a string; encode text/],
    [new Blob(['text']), /got a Blob; pass its stream\(\)/],
    [Readable.from([]), /Readable\.toWeb/],
    [[1, 2], /got an Array/],
    [undefined, /got undefined/],
    [detached, /detached/],
  ])('other data is refused (%#)', async (data, message) => {
    await expectRefusal(encrypt(data, recipient), 'ERR_ARGUMENT', message);
    await expectRefusal(decrypt(data, identity), 'ERR_ARGUMENT', message);
  });

  test('options are refused, not ignored', async () => {
    await expectRefusal(encrypt(plain, recipient, { armour: true }), 'ERR_ARGUMENT', /no option "armour"/);
    await expectRefusal(encrypt(plain, recipient, { armor: 'no' }), 'ERR_ARGUMENT', /true or false/);
    await expectRefusal(decrypt(file, identity, 'text'), 'ERR_ARGUMENT', /too many/);
  });
});

describe('streams', () => {
  test.each([7, CHUNK, CHUNK + 16, 1 << 20])('pass in pieces of %i bytes', async (size) => {
    const sealed = await drain(await encrypt(streamOf(plain, size), recipient));
    expectPlain(await decrypt(sealed.bytes, identity));
    const opened = await drain(await decrypt(streamOf(file, size), identity));
    expect(opened.error).toBeUndefined();
    expectPlain(opened.bytes);
  });

  test('are read no further than their reader needs, and cancelling reaches the source', async () => {
    const { log, stream } = endless(new Uint8Array(CHUNK));
    const sealed = await encrypt(stream, recipient);
    const reader = (await decrypt(sealed, identity)).getReader();
    for (let i = 0; i < 3; i++) await reader.read();
    for (let i = 0; i < 50; i++) await nextTurn();
    expect(log.bytes).toBeLessThan(10 * CHUNK);
    await reader.cancel('enough');
    expect(log.cancelled).toBe('enough');
  });

  test.each([0, 1])('of %i-byte chunks let the event loop turn as time passes', async (size) => {
    let [left, turns, now] = [600, 0, 0];
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
    onTestFinished(() => clock.mockRestore());
    const turnsSeen = new Set();
    function pull(controller) {
      now++;
      turnsSeen.add(turns);
      if (left--) controller.enqueue(new Uint8Array(size));
      else controller.close();
    }
    let ticker = setImmediate(function tick() {
      turns++;
      ticker = setImmediate(tick);
    });
    const { bytes } = await drain(await encrypt(new ReadableStream({ pull }), recipient));
    clearImmediate(ticker);
    expect(await decrypt(bytes, identity)).toEqual(new Uint8Array(600 * size));
    expect(turnsSeen.size).toBeGreaterThan(90);
  });

  test('can be cancelled while the source is silent', async () => {
    const { readable, writable } = new TransformStream();
    const reader = (await encrypt(readable, recipient)).getReader();
    await reader.read();
    await nextTurn();
    await reader.read();
    await nextTurn();
    await reader.cancel('enough');
    await expect(writable.getWriter().write(plain)).rejects.toBe('enough');
  });

  test("pass on the source's error, and seal no last chunk", async () => {
    const failure = new Error('the disk failed');
    async function* failing() {
      yield plain;
      throw failure;
    }
    const { bytes, error } = await drain(await encrypt(ReadableStream.from(failing()), recipient));
    expect(error).toBe(failure);
    await expectRefusal(decrypt(bytes, identity), 'ERR_FILE_DAMAGED', /is cut short$/);
  });

  test('give the authentic chunks of a damaged file, and then fail', async () => {
    const { bytes, error } = await drain(await decrypt(streamOf(flip(file, -200), 1000), identity));
    expect(digest(bytes)).toBe(digest(plain.subarray(0, CHUNK)));
    expect(error.message).toMatch(/only the first 65536 bytes/);
  });

  test('are refused if they hold text or are locked, and are left alone if a key is wrong', async () => {
    const { error } = await drain(await encrypt(ReadableStream.from(['text']), recipient));
    expect(error.message).toMatch(/Each chunk of the stream must be bytes/);
    const stream = streamOf(plain, 100);
    await refusal(encrypt(stream, 'nobody'));
    stream.getReader();
    await expectRefusal(encrypt(stream, recipient), 'ERR_ARGUMENT', /locked/);
  });
});

describe('recipients', () => {
  test('each of several opens the file, and nobody else', async () => {
    const carol = await generateIdentity('mceliece460896f');
    const shared = await encrypt(plain, [carol.recipient, recipient, alice.recipient]);
    expectPlain(await decrypt(shared, carol.identity));
    expectPlain(await decrypt(shared, [bob.identity, identity]));
    const message = /not encrypted to this identity.* 1 mceliece460896f, 2 mceliece348864f$/;
    await expectRefusal(decrypt(shared, bob.identity), 'ERR_NOT_A_RECIPIENT', message);
  });

  test('none, a foreign one and a swapped one are refused', async () => {
    await expectRefusal(encrypt(plain, []), 'ERR_ARGUMENT', /At least one recipient/);
    await expectRefusal(decrypt(file, []), 'ERR_ARGUMENT', /At least one identity/);
    await expectRefusal(encrypt(plain), 'ERR_ARGUMENT', /got undefined/);
    await expectRefusal(
      encrypt(plain, [recipient, { wrapFileKey: () => [] }]),
      'ERR_ARGUMENT',
      /codekem's own/,
    );
    await expectRefusal(encrypt(plain, identity), 'ERR_ARGUMENT', /other half/);
    await expectRefusal(decrypt(file, recipient), 'ERR_ARGUMENT', /other half/);
  });

  test('a damaged identity is reported even if another fits', async () => {
    await expectRefusal(decrypt(file, [identity, bob.identity.slice(0, -1)]), 'ERR_IDENTITY', /checksum/);
  });

  test('loaded keys work in age-encryption, both ways', async () => {
    const decrypter = new Decrypter();
    decrypter.addIdentity(identity);
    expectPlain(await decrypter.decrypt(file));
    expectPlain(await decrypt(await writeWith(recipient), identity));
  });

  test('calls may overlap', async () => {
    const messages = Array.from({ length: 6 }, (_, i) => sample(i));
    const trip = async (message) => decrypt(await encrypt(message, recipient), identity);
    expect(await Promise.all(messages.map(trip))).toEqual(messages);
  });
});

describe('stanzas', async () => {
  const [{ args, body }] = await recipient.wrapFileKey(sample(16));

  test('of other types, versions and KEMs are passed over', async () => {
    const others = [
      ['X25519', 'abc'],
      ['codekem/v2', SMALL, 'x'],
      ['codekem/v1', 'later'],
    ];
    const stanzas = others.map((names) => new Stanza(names, sample(48)));
    expectPlain(await decrypt(await writeWith(stanzas, recipient), identity));
    const message = /1 X25519 \(not codekem\), 1 codekem\/v2 \(not codekem\), 1 later$/;
    await expectRefusal(decrypt(await writeWith(stanzas), identity), 'ERR_NOT_A_RECIPIENT', message);
  });

  test.each([
    ['an extra argument', [...args, 'x'], body, /2 arguments, not 1/],
    ['no KEM', args.slice(0, 1), body, /0 arguments, not 1/],
    ['a short body', args, body.subarray(1), /needs 1248 bytes, got 1247/],
    ['a long body', args, Uint8Array.from([...body, 0]), /needs 1248 bytes, got 1249/],
    ['the body of another KEM', [args[0], 'mceliece460896f'], body, /needs 1308 bytes/],
    ['a low-order X25519 share', args, body.slice().fill(0, -64, -32), /low order/],
  ])('with %s are refused', async (_, names, bytes, message) => {
    const bad = await writeWith([new Stanza(names, bytes)], recipient);
    await expectRefusal(decrypt(bad, identity), 'ERR_FILE_FORMAT', message);
  });

  test('with a padding bit set in the ciphertext are refused', async () => {
    const keys = await generateIdentity('mceliece6960119f');
    const stanzas = await (await loadRecipient(keys.recipient)).wrapFileKey(sample(16));
    stanzas[0].body[193] |= 0x80;
    await expectRefusal(decrypt(await writeWith(stanzas), keys.identity), 'ERR_FILE_FORMAT', /padding/);
  });

  test.each([0, 95, 96, 1183, 1184, 1215, 1216, 1247])('do not open with byte %i changed', async (index) => {
    expect(await identity.unwrapFileKey([new Stanza(args, flip(body, index))])).toBeNull();
  });
});

describe('damage is named', () => {
  const header = Buffer.from(file.subarray(0, headerLength)).toString();
  const withHeader = (text) => Buffer.concat([Buffer.from(text), file.subarray(headerLength)]);
  const chunkAt = (index) => headerLength + 16 + index * (CHUNK + 16);
  const parts = (...cuts) => Buffer.concat(cuts.map(([from, to]) => file.subarray(from, to)));
  const swapped = parts([0, chunkAt(0)], [chunkAt(1), chunkAt(2)], [chunkAt(0), chunkAt(1)], [chunkAt(2)]);

  test.each([
    ['an empty file', new Uint8Array(0), 'ERR_FILE_FORMAT', /this is empty/],
    ['a key', fixture('alice.pub'), 'ERR_FILE_FORMAT', /this is a recipient/],
    ['a cut header', file.subarray(0, 500), 'ERR_FILE_FORMAT', /cut short/],
    ['line ends', withHeader(header.replaceAll('\n', '\r\n')), 'ERR_FILE_FORMAT', /as text/],
    ['UTF-16', Buffer.from(`\ufeff${header}`, 'utf16le'), 'ERR_FILE_FORMAT', /as text/],
    ['a later version', withHeader(header.replace('v1', 'v2')), 'ERR_FILE_FORMAT', /version other than 1/],
    ['an added stanza', withHeader(header.replace('---', '-> x\n\n---')), 'ERR_FILE_DAMAGED', /MAC/],
    ['a cut nonce', file.subarray(0, headerLength + 3), 'ERR_FILE_DAMAGED', /cut short/],
    ['a changed nonce', flip(file, headerLength), 'ERR_FILE_DAMAGED', /is damaged/],
    ['a lost last chunk', file.subarray(0, chunkAt(2)), 'ERR_FILE_DAMAGED', /is cut short$/],
    ['swapped chunks', swapped, 'ERR_FILE_DAMAGED', /is damaged/],
    ['an added byte', Buffer.concat([file, Buffer.of(10)]), 'ERR_FILE_DAMAGED', /extended/],
  ])('%s', (_, damaged, code, message) => expectRefusal(decrypt(damaged, identity), code, message));
});

describe('limits', () => {
  const filler = (count) => Array(count).fill(new Stanza(['filler'], new Uint8Array(0)));

  test('128 stanzas are read and written, and 129 are not', async () => {
    expectPlain(await decrypt(await writeWith(filler(127), recipient), identity));
    await expectRefusal(decrypt(await writeWith(filler(128), recipient), identity), 'ERR_LIMIT', /128.*129/);
    expectPlain(await decrypt(await encrypt(plain, Array(128).fill(recipient)), identity));
    await expectRefusal(encrypt(plain, Array(129).fill(recipient)), 'ERR_LIMIT', /128.*129/);
  });

  test('128 stanzas of any KEM fit in a header', () => {
    for (const { name, lengths } of longLivedKems()) {
      const stanza = `-> codekem/v1 ${name}\n`.length + Math.ceil((lengths.cipherText + 1152 + 1) / 48) * 65;
      expect(22 + 128 * stanza + 48).toBeLessThanOrEqual(4 << 20);
    }
  });

  test('a header may fill 4 MiB and no more', async () => {
    const ofSize = (size) =>
      writeWith([new Stanza(['x'.repeat(size - headerLength - 5)], sample(0))], recipient);
    expectPlain(await decrypt(await ofSize(4 << 20), identity));
    await expectRefusal(decrypt(await ofSize((4 << 20) + 1), identity), 'ERR_LIMIT', /4 MiB/);
  });

  test.each(['A', '\n', '-> x\n\n'])('an endless header of %j is given up at the limit', async (text) => {
    const { log, stream } = endless(Buffer.alloc(CHUNK, text), Buffer.from('age-encryption.org/v1\n'));
    await expectRefusal(decrypt(stream, identity), 'ERR_LIMIT', /4 MiB/);
    expect(log.bytes).toBeLessThanOrEqual((4 << 20) + CHUNK);
    expect(log.cancelled.code).toBe('ERR_LIMIT');
  });
});

describe('armor', () => {
  const armored = armor.encode(file);

  test.each(Object.entries(SAVED))('opens with %s', async (_, save) => {
    expectPlain((await drain(await decrypt(streamOf(Buffer.from(save(armored)), 999), identity))).bytes);
  });

  test.each([0, 1, 2, 3 * CHUNK])(
    "is written as age-encryption's strict reader wants it, for %i bytes",
    async (length) => {
      const content = sample(length);
      const { bytes } = await drain(await encrypt(streamOf(content, 999), recipient, { armor: true }));
      for (const made of [bytes, Buffer.from(await encrypt(content, recipient, { armor: true }))]) {
        const binary = armor.decode(made.toString());
        expect(armor.encode(binary)).toBe(made.toString());
        expect(digest(await decrypt(binary, identity))).toBe(digest(content));
      }
    },
  );

  test('opens as one long line, wherever an escape falls against the steps of reading', async () => {
    const line = JSON.stringify(armored).replaceAll('+', '\\u002B');
    const at = line.lastIndexOf('\\u002B', CHUNK - 9);
    for (let cut = 0; cut <= 6; cut++) {
      const moved = line.slice(0, at).padEnd(CHUNK - cut) + line.slice(at);
      expectPlain(await decrypt(Buffer.from(moved), identity));
    }
  });

  test('opens wherever its END line falls against the steps of reading', async () => {
    const short = armor.encode(fixture('message.age'));
    const [body, end] = [short.slice(0, -40), short.slice(-40)];
    const expected = await decrypt(fixture('message.age'), identity);
    for (let back = 0; back <= 40; back += 3) {
      expect(await decrypt(Buffer.from(body.padEnd(CHUNK - back) + end), identity)).toEqual(expected);
    }
  });

  test.each([
    ['no END line', armored.slice(0, -33), /cut short/],
    ['a greeting', `Hello,\n${armored}`, /other text before it/],
    ['a second file', armored + armored, /other text follows/],
    ['a stray character', armored.replace(/\n.{64}/, '$&!'), /not base64/],
  ])('is refused with %s', (_, text, message) =>
    expectRefusal(decrypt(Buffer.from(text), identity), 'ERR_FILE_FORMAT', message),
  );
});
