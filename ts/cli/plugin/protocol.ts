// The two state machines of c2sp.org/age-plugin. Each turns the commands of age's phase into those of ours.
import { type Identity, type Recipient, Stanza } from 'age-encryption';
import { checkStanzaCount } from '../../age/header.ts';
import { parseIdentity } from '../../age/identity.ts';
import { deferIdentity, RecipientKey, withIdentity } from '../../age/keys.ts';
import { parseRecipient } from '../../age/recipient.ts';
import { parseStanza } from '../../age/stanza.ts';
import { printable, reasonOf } from '../failure.ts';
import { follow } from './pointer.ts';
import type { Connection } from './wire.ts';

/** With `postquantum` alone, age would mix in its own post-quantum recipients, which have no code-based KEM. */
const LABELS = ['postquantum', 'codekem'];
const NO_LABELS =
  'warning: this age cannot refuse other kinds of recipient, and any one of them opens the file without ' +
  "codekem's protection. Give it only codekem keys, or upgrade to age 1.2.0 or rage 0.11";
const EMPTY = new Uint8Array(0);

/** An error, with the arguments by which the protocol names its source. */
class Refusal extends Error {
  readonly source: string[];

  constructor(source: (string | number)[], cause: unknown) {
    super(reasonOf(cause));
    this.source = source.map(String);
  }
}

/** Maps `items` in turn, and blames a failure on `source` and the item's index. */
async function mapEach<Item, Result>(
  items: readonly Item[],
  source: string[],
  convert: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  try {
    for (const item of items) results.push(await convert(item));
  } catch (error) {
    throw new Refusal([...source, results.length], error);
  }
  return results;
}

function named(commands: readonly Stanza[], name: string): Stanza[] {
  return commands.filter(({ args }) => args[0] === name);
}

function keysOf(commands: readonly Stanza[], name: string): string[] {
  return named(commands, name).map(({ args }) => args[1] ?? '');
}

function recipientOf(identity: string): Promise<Recipient> {
  return withIdentity(parseIdentity(identity), (key) => new RecipientKey(parseRecipient(key.recipient)));
}

async function wrapFileKeys(commands: readonly Stanza[]): Promise<Stanza[]> {
  const [pointers, identities] = [keysOf(commands, 'add-recipient'), keysOf(commands, 'add-identity')];
  checkStanzaCount(pointers.length + identities.length);
  const recipients = [
    ...(await mapEach(pointers, ['recipient'], follow)),
    ...(await mapEach(identities, ['identity'], recipientOf)),
  ];

  const hasLabels = named(commands, 'extension-labels').length > 0;
  const replies = [
    hasLabels ? new Stanza(['labels', ...LABELS], EMPTY) : new Stanza(['msg'], Buffer.from(NO_LABELS)),
  ];
  for (const [file, { body: fileKey }] of named(commands, 'wrap-file-key').entries()) {
    for (const recipient of recipients) {
      for (const { args, body } of await recipient.wrapFileKey(fileKey)) {
        replies.push(new Stanza(['recipient-stanza', String(file), ...args], body));
      }
    }
  }
  return replies;
}

async function unwrapFile(
  file: string,
  stanzas: Stanza[],
  identities: readonly Identity[],
): Promise<Stanza[]> {
  checkStanzaCount(stanzas.length);
  await mapEach(stanzas, ['stanza', file], parseStanza);
  for (const identity of identities) {
    const fileKey = await identity.unwrapFileKey(stanzas);
    if (fileKey) return [new Stanza(['file-key', file], fileKey)];
  }
  return [];
}

function errorReply(error: unknown): Stanza {
  const source = error instanceof Refusal ? error.source : ['internal'];
  return new Stanza(['error', ...source], Buffer.from(printable(reasonOf(error))));
}

async function unwrapFileKeys(commands: readonly Stanza[]): Promise<Stanza[]> {
  const identities = await mapEach(keysOf(commands, 'add-identity'), ['identity'], (line) =>
    deferIdentity(line),
  );
  const files = new Map<string, Stanza[]>();
  for (const { args, body } of named(commands, 'recipient-stanza')) {
    const [, file = '0', ...stanzaArgs] = args;
    const stanzas = files.get(file) ?? [];
    stanzas.push(new Stanza(stanzaArgs, body));
    files.set(file, stanzas);
  }

  const replies: Stanza[] = [];
  for (const [file, stanzas] of files) {
    replies.push(...(await unwrapFile(file, stanzas, identities).catch((error) => [errorReply(error)])));
  }
  return replies;
}

type Machine = (commands: readonly Stanza[]) => Promise<Stanza[]>;

export const MACHINES = new Map<string, Machine>([
  ['recipient-v1', wrapFileKeys],
  ['identity-v1', unwrapFileKeys],
]);

export async function converse(connection: Connection, machine: Machine): Promise<void> {
  let commands: Stanza[] = [];
  let replies: Stanza[] = [];
  try {
    commands = await connection.receivePhase();
    replies = await machine(commands).catch((error) => [errorReply(error)]);
    for (const reply of replies) {
      await connection.send(reply);
      await connection.receive();
    }
    await connection.send(new Stanza(['done'], EMPTY));
  } finally {
    // File keys are among these.
    for (const { body } of [...commands, ...replies]) body.fill(0);
    await connection.close();
  }
}
