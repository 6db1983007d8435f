import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect } from 'vitest';
import { KemError } from '../../ts/support/errors.ts';

/** The set with the quickest keys. */
export const SMALL = 'mceliece348864f';
export const CHUNK = 65536;

export const fixturePath = (name) => fileURLToPath(new URL(`../fixtures/age/${name}`, import.meta.url));
export const fixture = (name) => readFileSync(fixturePath(name));

/** The seed of the frozen identities, and the content of the frozen files. */
export const SEED = Uint8Array.from({ length: 32 }, (_, i) => i);
export const MESSAGE = 'This file must open in every release.\n';

/** The frozen key pair. */
export const alice = {
  keyFile: fixture('alice.key').toString(),
  identity: fixture('alice.key').toString().trim().split('\n').at(-1),
  recipient: fixture('alice.pub').toString(),
  fingerprint: /Fingerprint: (\w+)/.exec(fixture('alice.pub').toString())[1],
};

/** Bytes that are the same in every run, and in which no two chunks are alike. */
export const sample = (length) => new Uint8Array(createHash('shake128', { outputLength: length }).digest());
export const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

export function flip(bytes, index) {
  const copy = new Uint8Array(bytes);
  copy[(index + copy.length) % copy.length] ^= 1;
  return copy;
}

/** The `KemError` with which `promise` rejects. */
export async function refusal(promise) {
  const error = await promise.then(
    () => expect.unreachable('the input was accepted'),
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(KemError);
  return error;
}

export async function expectRefusal(promise, code, message) {
  const error = await refusal(promise);
  expect(error.message).toMatch(message);
  expect(error.code).toBe(code);
}

export function* piecesOf(bytes, size) {
  for (let i = 0; i < bytes.length; i += size) yield bytes.subarray(i, i + size);
}

export async function* chunksOf(bytes, size = 1 << 20) {
  yield* piecesOf(bytes, size);
}

/** All that an async iterable gives, and the error that ended it, if any. */
export async function drain(chunks) {
  const parts = [];
  try {
    for await (const chunk of chunks) parts.push(chunk);
    return { bytes: Buffer.concat(parts) };
  } catch (error) {
    return { bytes: Buffer.concat(parts), error };
  }
}

const rewrap = (text, columns) => text.replace(new RegExp(`(.{${columns}})(?=.)`, 'g'), '$1\n');

/** Ways in which a text reaches us after an editor, a shell or a mail program has had it. */
export const SAVED = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16 from PowerShell': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16BE with no mark': (text) => Buffer.from(text, 'utf16le').swap16(),
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n\n')}`,
  'trailing spaces': (text) => text.replaceAll('\n', ' \t\n'),
  indentation: (text) => text.replace(/^/gm, '  \u00a0'),
  'no last line end': (text) => text.trimEnd(),
  'lines wrapped at 29 columns': (text) => rewrap(text, 29),
  'zero-width spaces': (text) => text.replace(/.{20}/g, '$&\u200b'),
};

/** Ways in which it reaches us through settings, mail and chat. */
export const PASTED = {
  'line ends spelled out': (text) => text.replaceAll('\n', '\\n'),
  'line ends spelled out twice': (text) => JSON.stringify(JSON.stringify(text)),
  'single quotes': (text) => `'${text.replaceAll('\n', '\\r\\n')}'`,
  'a JSON string': (text) => JSON.stringify(text).replaceAll('/', '\\/').replaceAll('+', '\\u002B'),
  'typographic quotes': (text) => `\u201c\n${text}\u201d`,
  'mail quoting': (text) => text.replace(/^/gm, '> '),
  'mail quoting twice, with CRLF': (text) => text.replace(/^/gm, '>> ').replaceAll('\n', '\r\n'),
  "a word processor's dashes": (text) => text.replaceAll('-----', '\u2014\u2013').replaceAll('-', '\u2011'),
  'a Markdown fence': (text) => `\`\`\`\n${text}\`\`\``,
  'line continuations': (text) => text.replace(/^[^#\n]{30}/gm, '$&\\\n'),
  'a comment above it': (text) => `# Zoë's "new" key, from C:\\new\n${text}`,
};

/** The same, with text around it, which keys may have and armor may not. */
export const SURROUNDED = {
  'an environment file': (text) => `A=1 # one\nKEY="${text.replaceAll('\n', '\\n')}"\nQUIET=yes\n`,
  'JSON settings': (text) => JSON.stringify({ note: 'key #1', key: text, quiet: true }),
  'a whole mail': (text) => `Zoë wrote:\n${text.replace(/^/gm, '> > ')}\nThanks\n-- \nSent by e-mail`,
  'long comments': (text) => '# a comment\n'.repeat(7000) + text,
};

/** Checks a property on seeded cases: `quickRuns` of them, or as many as FUZZ_RUNS says. */
export function fuzz(property, quickRuns) {
  const { FUZZ_RUNS, FUZZ_SEED } = process.env;
  return fc.assert(property, { numRuns: Number(FUZZ_RUNS ?? quickRuns), seed: Number(FUZZ_SEED ?? 1) });
}

/** `original` after a few cuts, insertions and replacements, mostly near its ends, where its syntax is. */
export function mutated(original) {
  const bytes = Buffer.from(original);
  const near = fc.nat(Math.min(bytes.length, 200));
  const position = fc.oneof(
    near,
    near.map((back) => bytes.length - back),
    fc.nat(bytes.length),
  );
  const tokens = [
    '',
    '\n',
    '\r',
    ' ',
    '-',
    '=',
    ':',
    '#',
    '1',
    'A',
    'q',
    '\0',
    '\n-> x\n',
    '\n--- ',
    '\ufeff',
  ];
  const inserted = fc.oneof(
    fc.constantFrom(...tokens).map((token) => Buffer.from(token)),
    fc.uint8Array({ maxLength: 4 }),
  );
  const edit = fc.tuple(position, fc.constantFrom(0, 0, 1, 1, 4, 65, 1e9), inserted);
  const apply = (file, [at, cut, added]) =>
    Buffer.concat([file.subarray(0, at), added, file.subarray(at + cut)]);
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => edits.reduce(apply, bytes));
}
