// Reads age's ASCII armor as a stream. White space is free: the file inside is authenticated, the armor is not.
import { base64 } from '@scure/base';
import { squeeze } from '../keyfile/kinds.ts';
import { encodingOf } from '../keyfile/text.ts';
import { KemError } from '../support/errors.ts';
import type { ByteReader } from './reader.ts';

const BEGIN = squeeze('-----BEGIN AGE ENCRYPTED FILE-----');
const END = squeeze('-----END AGE ENCRYPTED FILE-----');
const STEP_BYTES = 1 << 16;

function damaged(cause: string): KemError {
  return new KemError('ERR_FILE_FORMAT', `The file's armor is damaged: ${cause}`);
}

function decode(text: string, isLast: boolean): Uint8Array {
  try {
    if (isLast || !text.endsWith('=')) return base64.decode(text);
  } catch {
    // Reported below, without the library's quotation of the input.
  }
  throw damaged('it is not base64, or has lost or gained a character');
}

/** The file inside the armor. The caller has seen that `input` starts with the BEGIN line. */
export async function* dearmor(input: ByteReader): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encodingOf(await input.peek(STEP_BYTES)));
  let text = '';
  async function readMore(): Promise<boolean> {
    const bytes = await input.peek(STEP_BYTES);
    text += squeeze(decoder.decode(bytes, { stream: bytes.length > 0 }));
    input.skip(bytes.length);
    return bytes.length > 0;
  }

  await readMore();
  text = text.slice(BEGIN.length);
  while (!text.includes('-')) {
    // The last group stays back: it may be padded only if END follows.
    const ready = Math.max(0, text.length - (text.length % 4) - 4);
    yield decode(text.slice(0, ready), false);
    text = text.slice(ready);
    if (!(await readMore())) throw damaged('it is cut short, with no END line');
  }

  const body = text.slice(0, text.indexOf('-'));
  text = text.slice(body.length);
  while (text.length <= END.length && (await readMore()));
  if (!text.startsWith(END)) throw damaged('it has a stray "-", or its END line is wrong');
  if (text !== END) throw damaged('other text follows its END line');
  yield decode(body, true);
}
