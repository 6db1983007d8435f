// Undoes what saving, wrapping, quoting and pasting do to a text. Identities, recipients, PEM and armor are all
// read through `clean`. A key's characters meet only arithmetic, and comparisons that come out alike for all base64.
import { bitsOf } from './base64.ts';

/** White space, invisible characters, and the quotation marks around a string. */
const FILLER = /[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]|(["'`\u00ab\u00bb\u2018-\u201f])/;
/** A hyphen, and what word processors make of a row of them. */
const DASHES = /[-\u2010-\u2015\u2212]/;
const DASH = 0x2d;
const NOT_ASCII = 0x7f;
/** After this many bytes that are not UTF-8, a file is no text, and the rest is not looked at. */
const MOST_JUNK = 16_384;

/** JSON, shells and environment files spell characters out, as \n or \u002B, perhaps more than once over. */
const ESCAPE = /\\+(?:([nr])|u([\da-fA-F]{4})|[t"])?/y;

/** Where a comment ends. A spelled-out line end counts unless the `#` strikes out a whole line of the file. */
const ENDS = { line: /[\n\r]/g, value: /[\n\r]|\\[nr]/g, string: /[\n\r]|\\[nr]|(?<!\\)"/g };

export interface Cleaned {
  /** What is left, with one hyphen for each row of dashes, and DEL for each character outside ASCII. */
  ascii: Uint8Array;
  /** For each of those, how deep its line lies in a quoted mail: the count of `>` before it. */
  depths: Uint8Array;
}

/** Copies the base64 that starts at `from`, and gives its length. Nearly all the time is spent here. */
function copyBase64(text: string, from: number, ascii: Uint8Array, at: number): number {
  let count = 0;
  for (; from + count < text.length; count++) {
    const code = text.charCodeAt(from + count);
    if (bitsOf(code) < 0) break;
    ascii[at + count] = code;
  }
  return count;
}

/** Drops white space, quotation marks, the marks of a quoted mail, and `#` comments or only their `#`. */
export function clean(text: string, keepsComments = false): Cleaned {
  const [ascii, depths] = [new Uint8Array(text.length), new Uint8Array(text.length)];
  let [i, length, depth, isLineStart, isInString] = [0, 0, 0, true, false];
  let isOneValue: boolean | undefined;

  function keep(count: number): void {
    if (depth > 0) depths.fill(depth, length, length + count);
    length += count;
    isLineStart &&= count === 0;
  }

  function skipComment(): void {
    // The value of an environment variable is a whole file in one line, and may begin with the file's comments.
    isOneValue ??= !/[\n\r]|["']$/.test(text.trim());
    const end = isInString ? ENDS.string : isLineStart && !isOneValue ? ENDS.line : ENDS.value;
    end.lastIndex = i;
    i = end.exec(text)?.index ?? text.length;
  }

  function unspell(): string {
    ESCAPE.lastIndex = i - 1;
    const [, lineEnd, digits = '20'] = ESCAPE.exec(text) ?? [];
    i = ESCAPE.lastIndex;
    if (lineEnd) depth = 0;
    return String.fromCharCode(Number.parseInt(digits, 16));
  }

  function take(character: string): void {
    const filler = FILLER.exec(character);
    const code = DASHES.test(character) ? DASH : Math.min(character.charCodeAt(0), NOT_ASCII);
    if (character === '>') depth++;
    else if (character === '#' && !keepsComments) skipComment();
    else if (filler || character === '#') isLineStart &&= !filler?.[1];
    else if (code !== DASH || ascii[length - 1] !== DASH) {
      ascii[length] = code;
      keep(1);
    }
  }

  for (let junk = 0; i < text.length && junk < MOST_JUNK; ) {
    const count = copyBase64(text, i, ascii, length);
    keep(count);
    const character = text.charAt(i + count);
    i += count + 1;
    if (character === '\ufffd') junk++;
    if (character === '\n' || character === '\r') {
      depth = 0;
      isLineStart = true;
      isInString = false;
    } else if (character !== '') {
      isInString = isInString !== (character === '"');
      take(character === '\\' ? unspell() : character);
    }
  }
  return { ascii: ascii.subarray(0, length), depths };
}

function toText(ascii: Uint8Array): string {
  const text = new TextDecoder().decode(ascii);
  ascii.fill(0);
  return text;
}

export const cleanText = (text: string, keepsComments?: boolean): string =>
  toText(clean(text, keepsComments).ascii);

/** How a mail program introduces an earlier mail, which it may quote with no `>`. */
const EARLIER_MAIL = /wrote:|OriginalMessage-|From:.{0,200}(Sent|Date):/;

/**
 * Cuts a cleaned text at each `marker`. `parts` has what follows each, up to the next. `isMixed` tells that they
 * lie at different depths of a mail, as an old key does beside its replacement.
 */
export function cutAt(marker: RegExp, pasted: string): { before: string; parts: string[]; isMixed: boolean } {
  const { ascii, depths } = clean(pasted);
  const text = toText(ascii);
  const [before = '', ...parts] = text.split(marker);
  const levels = new Set(Array.from(text.matchAll(marker), ({ index }) => depths[index]));
  return {
    before,
    parts,
    isMixed: levels.size > 1 || parts.slice(0, -1).some((part) => EARLIER_MAIL.test(part)),
  };
}
