import { openFile } from '../../age/file.ts';
import { describeStanzas } from '../../age/header.ts';
import { parseIdentity } from '../../age/identity.ts';
import { RecipientKey, withIdentity } from '../../age/keys.ts';
import type { ByteReader } from '../../age/reader.ts';
import { parseRecipient } from '../../age/recipient.ts';
import { type Kind, kindOf } from '../../keyfile/kinds.ts';
import { type Command, type Row, table } from '../command.ts';
import { readKeyText, withReader } from '../input.ts';
import { print } from '../standard-streams.ts';
import { pemOrDerKey } from './inspect-pem.ts';

/** How far into a file its kind is looked for. */
const START_BYTES = 1 << 16;

/** Gives the facts about a file, or null for a file that is not its concern, which it may only peek at. */
type Recogniser = (file: ByteReader, kind: Kind) => Promise<Row[] | null>;

function keyFacts(type: string, key: { kemName: string; fingerprint: string }): Row[] {
  return [
    ['Type:', type],
    ['KEM:', key.kemName],
    ['Fingerprint:', key.fingerprint],
  ];
}

const encryptedFile: Recogniser = async (file, { id }) => {
  if (id !== 'encrypted' && id !== 'armored') return null;
  const { header } = await openFile(file);
  return [
    ['Type:', `encrypted file (age v1, ${id === 'armored' ? 'armored' : 'binary'})`],
    ['Recipients:', describeStanzas(header.stanzas)],
  ];
};

const identity: Recogniser = async (file, { id }) => {
  if (id !== 'identity') return null;
  return withIdentity(parseIdentity(await readKeyText(file)), (key) =>
    keyFacts('identity (secret key)', key),
  );
};

const recipient: Recogniser = async (file, { id }) => {
  if (id !== 'recipient') return null;
  return keyFacts('recipient (public key)', new RecipientKey(parseRecipient(await readKeyText(file))));
};

const RECOGNISERS = [encryptedFile, identity, recipient, pemOrDerKey];

async function factsAbout(file: ByteReader): Promise<Row[]> {
  const kind = kindOf(await file.peek(START_BYTES));
  for (const recognise of RECOGNISERS) {
    const facts = await recognise(file, kind);
    if (facts) return facts;
  }
  throw new Error(`expected a codekem key or an encrypted file, but this is ${kind.name}`);
}

export const inspect: Command = {
  name: 'inspect',
  summary: 'Say what a key or an encrypted file is',
  options: {},
  operand: { value: 'FILE', help: 'The file to read, or - for standard input', isRequired: true },

  async run({ operand = '-' }) {
    await print(table(await withReader(operand, factsAbout)));
  },
};
