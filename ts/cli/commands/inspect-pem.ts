// What `inspect` says about the files of `encodeKey` and `decodeKey`.
import { createHash } from 'node:crypto';
import { chosenKem } from '../../age/kems.ts';
import type { ByteReader } from '../../age/reader.ts';
import { decodeKey, MAX_FILE_BYTES } from '../../keyfile/decode.ts';
import { isDer } from '../../keyfile/der.ts';
import type { Kind } from '../../keyfile/kinds.ts';
import { decodeText } from '../../keyfile/text.ts';
import type { Row } from '../command.ts';

const START_BYTES = 1 << 16;
/** A BEGIN line, or the base64 of a long SEQUENCE or of an HQC secret key's short one. */
const TEXT_START = /BEGIN[A-Z\s]{0,20}(PUBLIC|PRIVATE)\s*KEY|^\W*(MI|MDYC)[\w+/]{8}/;

export async function pemOrDerKey(file: ByteReader, { id }: Kind): Promise<Row[] | null> {
  if (id !== 'other' && id !== 'other key') return null;
  const start = await file.peek(START_BYTES);
  const form = isDer(start) ? 'DER' : 'PEM';
  if (form === 'PEM' && !TEXT_START.test(decodeText(start))) return null;

  const { name, type, key } = decodeKey(await file.peek(MAX_FILE_BYTES + 1));
  const facts: Row[] = [
    ['Type:', `${type} key (${type === 'public' ? 'SPKI' : 'PKCS#8'}, ${form})`],
    ['KEM:', name],
  ];
  try {
    // The two files of a pair show the same digest. Rebuilding the public key also finds a damaged secret key.
    const publicKey = type === 'public' ? key : chosenKem(name).getPublicKey(key);
    return [...facts, ['Public key SHA-256:', createHash('sha256').update(publicKey).digest('hex')]];
  } finally {
    key.fill(0);
  }
}
