// age's ASCII armor, as a stream. It is read as it is pasted: the file inside is authenticated, the armor is not.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { base64Lines, LINE_BYTES } from '../keyfile/base64.ts';
import { MARKERS } from '../keyfile/kinds.ts';
import { cleanText } from '../keyfile/pasted.ts';
import { encodingOf } from '../keyfile/text.ts';
import { KemError } from '../support/errors.ts';
import type { ByteReader, Chunks } from './reader.ts';

/** The END line once cleaned. */
const END = /^-+ENDAGEENCRYPTEDFILE-*/;
const STEP_BYTES = 1 << 16;

/** Nothing is written before the file's first chunk has come, nor an END line after a failure. */
export async function* enarmor(file: Chunks): AsyncGenerator<Uint8Array, void> {
  let start: Uint8Array = utf8ToBytes('-----BEGIN AGE ENCRYPTED FILE-----\n');
  let held: Uint8Array = new Uint8Array(0);
  for await (const chunk of file) {
    const bytes = concatBytes(held, chunk);
    const whole = bytes.length - (bytes.length % LINE_BYTES);
    if (whole > 0) {
      yield concatBytes(start, base64Lines(bytes.subarray(0, whole)));
      start = new Uint8Array(0);
    }
    held = bytes.subarray(whole);
  }
  yield concatBytes(start, base64Lines(held), utf8ToBytes('-----END AGE ENCRYPTED FILE-----\n'));
}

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

/** How much of a text can be cleaned without the rest: whole lines, or of one long line all but a cut escape. */
function readyLength(text: string): number {
  return text.lastIndexOf('\n') + 1 || text.length - (/\\+\w{0,4}$/.exec(text.slice(-16))?.[0].length ?? 0);
}

/** The file inside the armor. The caller has seen that `input` starts with the BEGIN line. */
export async function* dearmor(input: ByteReader): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encodingOf(await input.peek(STEP_BYTES)));
  let [pasted, text] = ['', ''];
  async function readMore(): Promise<boolean> {
    const bytes = await input.peek(STEP_BYTES);
    const isLast = bytes.length < STEP_BYTES;
    pasted += decoder.decode(bytes, { stream: !isLast });
    const ready = isLast ? pasted.length : readyLength(pasted);
    text += cleanText(pasted.slice(0, ready));
    pasted = pasted.slice(ready);
    input.skip(bytes.length);
    return bytes.length > 0;
  }

  while (!MARKERS.armor.test(text) && (await readMore()));
  text = text.replace(MARKERS.armor, '');
  while (!text.includes('-')) {
    // The last group stays back: it may be padded only if END follows.
    const ready = Math.max(0, text.length - (text.length % 4) - 4);
    yield decode(text.slice(0, ready), false);
    text = text.slice(ready);
    if (!(await readMore()) && !text.includes('-')) throw damaged('it is cut short, with no END line');
  }

  const body = text.slice(0, text.indexOf('-'));
  text = text.slice(body.length);
  while (text.length < STEP_BYTES && (await readMore()));
  if (!END.test(text)) throw damaged('it has a stray "-", or its END line is wrong');
  if (text.replace(END, '') !== '') throw damaged('other text follows its END line');
  yield decode(body, true);
}
