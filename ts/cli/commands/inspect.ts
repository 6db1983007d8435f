import { createHash } from 'node:crypto';
import { openFile } from '../../age/file.ts';
import { describeStanzas, stanzasOf } from '../../age/header.ts';
import { findIdentities, parseIdentity } from '../../age/identity.ts';
import { chosenKem } from '../../age/kems.ts';
import { withIdentity } from '../../age/keys.ts';
import type { ByteReader } from '../../age/reader.ts';
import { parseRecipients } from '../../age/recipient.ts';
import { rawKeyOfLength } from '../../api/raw-keys.ts';
import { decodeKey } from '../../keyfile/decode.ts';
import { isDer } from '../../keyfile/der.ts';
import { type Kind, kindsOf, protectedKeyOf } from '../../keyfile/kinds.ts';
import { MAX_KEY_FILE_BYTES } from '../../keyfile/text.ts';
import { type Command, type Row, table } from '../command.ts';
import { printable, reasonOf } from '../failure.ts';
import { refuseRereading } from '../guards.ts';
import { withReader } from '../input.ts';
import { PASSPHRASE_FILE, Passphrases, passphraseFiles } from '../passphrase.ts';
import { print } from '../standard-streams.ts';

/** Enough to tell an encrypted file, and all of any protected key. */
const START_BYTES = 1 << 16;

const keyFacts = (type: string, kemName: string, fingerprint: string): Row[] => [
  ['Type:', type],
  ['KEM:', kemName],
  ['Fingerprint:', fingerprint],
];

async function identityFacts(type: string, lines: readonly string[]): Promise<Row[][]> {
  const facts: Row[][] = [];
  for (const line of lines) {
    facts.push(
      await withIdentity(parseIdentity(line), (key) => keyFacts(type, key.kemName, key.fingerprint)),
    );
  }
  return facts;
}

function keyInfoFacts(file: Uint8Array): Row[] {
  const { name, type, key } = decodeKey(file);
  try {
    // The two files of a pair show the same digest. Rebuilding the public key also finds a damaged secret key.
    const publicKey = type === 'public' ? key : chosenKem(name).getPublicKey(key);
    return [
      ['Type:', `${type} key (${type === 'public' ? 'SPKI' : 'PKCS#8'}, ${isDer(file) ? 'DER' : 'PEM'})`],
      ['KEM:', name],
      ['Public key SHA-256:', createHash('sha256').update(publicKey).digest('hex')],
    ];
  } finally {
    key.fill(0);
  }
}

type Read = () => Row[][] | Promise<Row[][]>;

/** Each kind of key is read by the parser that the other commands use. */
function keyReaders(
  file: Uint8Array,
  path: string,
  passphrases: Passphrases,
): Partial<Record<Kind['id'], Read>> {
  return {
    identity: () => identityFacts('identity (secret key)', findIdentities(file)),
    recipient: () =>
      parseRecipients(file).map(({ kem, fingerprint }) =>
        keyFacts('recipient (public key)', kem.name, Buffer.from(fingerprint).toString('hex')),
      ),
    'key info': () => [keyInfoFacts(file)],
    protected: async () =>
      identityFacts(
        'identity (secret key, under a passphrase)',
        await passphrases.open(path, protectedKeyOf(file) as Uint8Array),
      ),
  };
}

/** A file may hold keys of several kinds. It fails only if none can be read. */
async function readAll(readers: readonly Read[]): Promise<Row[][]> {
  const [facts, errors]: [Row[][], unknown[]] = [[], []];
  for (const read of readers) {
    try {
      facts.push(...(await read()));
    } catch (error) {
      errors.push(error);
    }
  }
  if (facts.length === 0) throw errors[0];
  return [...facts, ...errors.map((error): Row[] => [['Not read:', printable(reasonOf(error))]])];
}

async function encryptedFacts(file: ByteReader, { id }: Kind, isProtected: boolean): Promise<Row[]> {
  const { header } = await openFile(file);
  const facts: Row[] = [
    ['Type:', `encrypted file (age v1, ${id === 'armored' ? 'armored' : 'binary'})`],
    ['Recipients:', describeStanzas(await stanzasOf(header))],
  ];
  return isProtected
    ? [...facts, ['Note:', 'it may be a protected key; --passphrase-file shows which']]
    : facts;
}

async function factsAbout(reader: ByteReader, path: string, passphrases: Passphrases): Promise<Row[][]> {
  const file = await reader.peek(MAX_KEY_FILE_BYTES + 1);
  const kinds = kindsOf(file.length > MAX_KEY_FILE_BYTES ? file.subarray(0, START_BYTES) : file);
  const ids = new Set(kinds.map(({ id }) => id));
  const encrypted = kinds.find(({ id }) => id === 'encrypted' || id === 'armored');
  // A script that looks at a file under a passphrase must not be stopped by a question.
  const mayAsk = passphrases.file !== undefined || (process.stdout.isTTY && file.length < START_BYTES);
  const isLeftShut = encrypted && !mayAsk && ids.delete('protected');

  const readers = keyReaders(file, path, passphrases);
  const found = [...ids].flatMap((id) => readers[id] ?? []);
  if (found.length > 0) return readAll(found);
  if (encrypted) return [await encryptedFacts(reader, encrypted, !!isLeftShut)];
  const raw = kinds[0].id === 'binary' && rawKeyOfLength(file.length);
  const what = raw ? `binary data with the length of ${raw}` : kinds[0].name;
  throw new Error(`expected a codekem key or an encrypted file, but this is ${what}`);
}

export const inspect: Command = {
  name: 'inspect',
  summary: 'Say what a key or an encrypted file is',
  options: PASSPHRASE_FILE,
  operand: { value: 'FILE', help: 'The file to read, or - for standard input', isRequired: true },

  async run(args) {
    const { operand: path = '-' } = args;
    refuseRereading([path, ...passphraseFiles(args)]);
    const facts = await withReader(path, (reader) => factsAbout(reader, path, new Passphrases(args)));
    await print(facts.map((rows) => table(rows)).join('\n'));
  },
};
