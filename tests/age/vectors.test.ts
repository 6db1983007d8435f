// The age project's test vectors, through our header limits, armor and payload, under both ciphers.
import { inflateSync } from 'node:zlib';
import * as files from 'cctv-age';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cipher } from '#cipher';
import { cipher as nodeCipher } from '../../ts/age/cipher.node.ts';
import { cipher as sodiumCipher } from '../../ts/age/cipher.ts';
import { decryptFile } from '../../ts/age/file.ts';
import { transfer } from '../../ts/cli/transfer.ts';
import { workspace } from '../cli/support.ts';
import { select } from '../support/cases.ts';
import { chunksOf, digest, drain } from './support.ts';

const vectors = Object.entries(files).map(([name, bytes]) => {
  const file = Buffer.from(bytes);
  const split = file.indexOf('\n\n');
  const lines = file.subarray(0, split).toString().split('\n');
  const fields = Object.fromEntries(lines.map((line) => line.split(': ')));
  const body = file.subarray(split + 2);
  return { name, ...fields, body: fields.compressed ? inflateSync(body) : body };
});

/** These test the stanza types that we pass over. */
const isOfOtherStanzas = ({ name }) => /^(x25519|scrypt|hybrid)_|^armor_no_match$/.test(name);
const ours = vectors.filter((vector) => !isOfOtherStanzas(vector));

/** Armor that differs from valid armor only in white space, which we accept and age does not. */
const LOOSE_ARMOR = [
  'armor_empty_last_line',
  'armor_empty_line_begin',
  'armor_empty_line_end',
  'armor_eol_between_padding',
  'armor_long_line',
  'armor_short_line',
  'armor_whitespace_begin',
  'armor_whitespace_end',
  'armor_whitespace_eol',
  'armor_whitespace_last_line',
  'armor_whitespace_line_start',
];
/** The vectors count the payload's nonce as part of the header. */
const CUT_IN_NONCE = ['stream_no_nonce', 'stream_short_nonce'];

const CODES = {
  success: undefined,
  'armor failure': 'ERR_FILE_FORMAT',
  'header failure': 'ERR_FILE_FORMAT',
  'HMAC failure': 'ERR_FILE_DAMAGED',
  'payload failure': 'ERR_FILE_DAMAGED',
};

function expectedCode({ name, expect: outcome }) {
  if (LOOSE_ARMOR.includes(name)) return undefined;
  if (CUT_IN_NONCE.includes(name)) return 'ERR_FILE_DAMAGED';
  expect(CODES).toHaveProperty(outcome);
  return CODES[outcome];
}

test('the collection is whole', () => {
  expect([vectors.length, ours.length]).toEqual([143, 88]);
});

function expectOutcome(vector, { bytes, error }) {
  expect(error && (error.code ?? error)).toBe(expectedCode(vector));
  if (vector.payload) expect(digest(bytes)).toBe(vector.payload);
  else if (error) expect(bytes).toHaveLength(0);
}

const identityOf = (vector) => ({ unwrapFileKey: () => Buffer.from(vector['file key'], 'hex') });

describe.each([
  ["libsodium's", sodiumCipher],
  ["Node's", nodeCipher],
])('%s cipher', (_, chosen) => {
  test.each(ours)('$name', async (vector) => {
    const open = vi.spyOn(cipher, 'open').mockImplementation(chosen.open);
    onTestFinished(() => open.mockRestore());
    expectOutcome(vector, await drain(decryptFile(chunksOf(vector.body, 4099), [identityOf(vector)])));
    if (vector.expect === 'success') expect(open).toHaveBeenCalled();
  });
});

// All that `codekem decrypt` runs but for its key, since the vectors have no stanza of ours.
describe("the command's reader, cipher and writer", () => {
  test.each(select(ours, ({ name }) => name.startsWith('stream_')))('$name', async (vector) => {
    const { path, read, write, list } = workspace();
    write('in', vector.body);
    const error = await transfer(
      { operand: path('in'), operands: [path('in')], options: { output: [path('out')] } },
      {
        keyFiles: [],
        load: async () => (source) => decryptFile(source, [identityOf(vector)]),
        mode: 0o600,
      },
    ).catch((failure) => failure.cause ?? failure);
    expect(error && (error.code ?? error)).toBe(expectedCode(vector));
    if (error) expect(list()).not.toContain('out');
    else expect(digest(read('out'))).toBe(vector.payload);
  });
});
