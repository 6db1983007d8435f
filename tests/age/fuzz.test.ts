// Whatever a parser is given, it returns the original value or throws a KemError. FUZZ_RUNS sets the number of
// cases, and FUZZ_SEED picks other ones.
import { armor } from 'age-encryption';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dearmor, enarmor } from '../../ts/age/armor.ts';
import { decryptFile } from '../../ts/age/file.ts';
import { formatIdentity, parseIdentity } from '../../ts/age/identity.ts';
import { ByteReader } from '../../ts/age/reader.ts';
import { parseRecipient } from '../../ts/age/recipient.ts';
import { kindsOf } from '../../ts/keyfile/kinds.ts';
import { decodeText } from '../../ts/keyfile/text.ts';
import { KemError } from '../../ts/support/errors.ts';
import * as model from './model.ts';
import { alice, chunksOf, digest, drain, fixture, fuzz, mutated, SEED, SMALL } from './support.ts';

const FOR_EVER = { timeout: 0 };

function expectClean(error) {
  expect(error).toBeInstanceOf(KemError);
  expect(error.message).toMatch(/^[ -~]{1,300}$/);
}

/** What `parse` returns, or undefined once its error has been checked. */
function attempt(parse) {
  try {
    return parse();
  } catch (error) {
    expectClean(error);
  }
}

test('a mutated identity', FOR_EVER, () =>
  fuzz(
    fc.property(mutated(alice.keyFile), (bytes) => {
      const parsed = attempt(() => parseIdentity(decodeText(bytes)));
      if (parsed) expect(formatIdentity(parsed)).toBe(alice.identity);
    }),
    2000,
  ),
);

test('any data under a valid checksum', FOR_EVER, () => {
  const name = fc.oneof(fc.constant(SMALL), fc.string({ unit: 'binary', maxLength: 8 }));
  const seed = fc.uint8Array({ minLength: 31, maxLength: 33 });
  const shaped = fc.tuple(seed, name, fc.nat(2)).map((fields) => model.identityData(...fields));
  return fuzz(
    fc.property(fc.oneof(shaped, fc.uint8Array({ maxLength: 150, size: 'max' })), (data) => {
      const line = model.encodeIdentity(data);
      const parsed = attempt(() => parseIdentity(line));
      if (parsed) expect(formatIdentity(parsed)).toBe(line);
    }),
    1000,
  );
});

test('a mutated recipient', FOR_EVER, () => {
  const digestOf = ({ kem, kemKey, xWingKey }) => [kem.name, digest(kemKey), digest(xWingKey)];
  const original = digestOf(parseRecipient(alice.recipient));
  return fuzz(
    fc.property(mutated(alice.recipient), (bytes) => {
      const parsed = attempt(() => parseRecipient(decodeText(bytes)));
      if (parsed) expect(digestOf(parsed)).toEqual(original);
    }),
    100,
  );
});

const file = fixture('message.age');
const { fileKey, plain } = await model.open(file, SEED);
/** Skips the KEMs, so that every case gets as far as the MAC. */
const knowing = { unwrapFileKey: () => Buffer.from(fileKey) };
const pieceSize = fc.integer({ min: 1, max: 3000 });

test('a mutated file opens only if nothing changed', FOR_EVER, () =>
  fuzz(
    fc.asyncProperty(mutated(file), pieceSize, async (input, size) => {
      const { bytes, error } = await drain(decryptFile(chunksOf(input, size), [knowing]));
      if (input.equals(file)) return void expect([bytes, error]).toEqual([plain, undefined]);
      expectClean(error);
      expect(bytes).toHaveLength(0);
    }),
    1000,
  ),
);

test('mutated armor opens if only white space changed, and never gives other content', FOR_EVER, () => {
  const armored = armor.encode(file);
  const inked = (text) => text.replace(/[\s\u00ad]/g, '');
  return fuzz(
    fc.asyncProperty(mutated(armored), pieceSize, async (input, size) => {
      const { bytes, error } = await drain(decryptFile(chunksOf(input, size), [knowing]));
      if (inked(input.toString()) === inked(armored)) expect([bytes, error]).toEqual([plain, undefined]);
      else if (error) expectClean(error);
      else expect(bytes).toEqual(plain);
    }),
    1000,
  );
});

test('armor of any content is written as age-encryption writes it, and read back', FOR_EVER, () =>
  fuzz(
    fc.asyncProperty(
      fc.uint8Array({ minLength: 1, maxLength: 200, size: 'max' }),
      pieceSize,
      async (content, size) => {
        const { bytes } = await drain(enarmor(chunksOf(content, size)));
        expect(bytes.toString()).toBe(armor.encode(content));
        const reader = new ByteReader(chunksOf(Buffer.from(armor.encode(content)), size));
        expect(await drain(dearmor(reader))).toEqual({ bytes: Buffer.from(content) });
      },
    ),
    300,
  ),
);

test('any bytes decode to text with LF line ends, and get a kind', FOR_EVER, () =>
  fuzz(
    fc.property(fc.uint8Array({ maxLength: 100, size: 'max' }), (bytes) => {
      expect(decodeText(bytes)).not.toContain('\r');
      expect(kindsOf(bytes).filter(({ isKey }) => isKey)).toEqual([]);
    }),
    1000,
  ),
);

// A pattern that backtracks would not finish these.
test.each([
  ['', ' '],
  ['', '#'],
  ['', '\0'],
  ['', 'AGE-PLUGIN-'],
  ['AGE-PLUGIN-CODEKEM-1', '"'],
  ['AGE-PLUGIN-CODEKEM-1', 'Q'],
  [alice.recipient.slice(0, 160), 'X-Wing-Key'],
  [alice.recipient.slice(0, 160), '-'],
])('a key file full of one token is refused (%#)', (start, token) => {
  const text = `${start.padEnd(4 << 20, token)}:-----END CODEKEM RECIPIENT-----`;
  for (const parse of [parseIdentity, parseRecipient]) expect(() => parse(text)).toThrow(KemError);
});
