// A whole age file, as a stream of chunks.
import type { Identity, Recipient } from 'age-encryption';
import { kindsOf } from '../keyfile/kinds.ts';
import { KemError } from '../support/errors.ts';
import { dearmor } from './armor.ts';
import { createHeader, describeStanzas, openHeader, readHeader } from './header.ts';
import { openPayload, sealPayload } from './payload.ts';
import { ByteReader, type Chunks } from './reader.ts';

/** How far into a file its first line is looked for. */
const START_BYTES = 1024;

export async function* encryptFile(source: Chunks, recipients: readonly Recipient[]) {
  const { bytes, fileKey } = await createHeader(recipients);
  const input = new ByteReader(source);
  try {
    yield bytes;
    yield* sealPayload(input, fileKey);
  } finally {
    fileKey.fill(0);
    await input.close();
  }
}

/** Reads the header of a binary or armored file, and leaves `rest` at the payload. */
export async function openFile(input: ByteReader): Promise<{ header: Uint8Array; rest: ByteReader }> {
  const kinds = kindsOf(await input.peek(START_BYTES));
  const kind = kinds.find(({ id }) => id === 'encrypted' || id === 'armored');
  if (!kind)
    throw new KemError('ERR_FILE_FORMAT', `Expected an encrypted file, but this is ${kinds[0].name}`);
  const rest = kind.id === 'armored' ? new ByteReader(dearmor(input)) : input;
  return { header: await readHeader(rest), rest };
}

async function findFileKey(header: Uint8Array, identities: readonly Identity[]): Promise<Uint8Array> {
  const { stanzas, fileKey } = await openHeader(header, async (parsed) => {
    for (const identity of identities) {
      const found = await identity.unwrapFileKey(parsed);
      if (found) return found;
    }
    return null;
  });
  if (fileKey) return fileKey;
  const given = identities.length === 1 ? 'this identity' : 'any of these identities';
  const cause = `The file is not encrypted to ${given}, or its header is damaged`;
  throw new KemError('ERR_NOT_A_RECIPIENT', `${cause}; its recipients are ${describeStanzas(stanzas)}`);
}

export async function* decryptFile(source: Chunks, identities: readonly Identity[]) {
  const input = new ByteReader(source);
  let fileKey: Uint8Array | undefined;
  try {
    const { header, rest } = await openFile(input);
    fileKey = await findFileKey(header, identities);
    yield* openPayload(rest, fileKey);
  } finally {
    fileKey?.fill(0);
    await input.close();
  }
}
