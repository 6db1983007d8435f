// Undoes what saving, wrapping, quoting and pasting do to a text. Identities, recipients, PEM and armor are all
// read through `clean`. A key's characters meet only arithmetic, and comparisons that come out alike for all base64.
import { bitsOf } from './base64.ts';

/** White space, invisible characters, and the quotation marks around a string. */
const FILLER = /[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]|(["'`\u00ab\u00bb\u2018-\u201f])/;
/** A hyphen, and what word processors make of a row of them. */
const DASHES = /[-\u2010-\u2015\u2212]/;
const DASH = 0x2d;
const NOT_ASCII = 0x7f;
const REPLACEMENT = 0xfffd;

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

/** Drops white space, quotation marks, the marks of a quoted mail, and `#` comments or only their `#`. */
export function clean(text: string, keepsComments = false): Cleaned {
  const [ascii, depths] = [new Uint8Array(text.length), new Uint8Array(text.length)];
  let [length, depth, isLineStart, isInString] = [0, 0, true, false];
  let isOneValue: boolean | undefined;

  function commentEnd(start: number): number {
    // The value of an environment variable is a whole file in one line, and may begin with the file's comments.
    isOneValue ??= !/[\n\r]|["']$/.test(text.trim());
    const end = isInString ? ENDS.string : isLineStart && !isOneValue ? ENDS.line : ENDS.value;
    end.lastIndex = start;
    return end.exec(text)?.index ?? text.length;
  }

  for (let i = 0; i < text.length; ) {
    let code = text.charCodeAt(i++);
    if (bitsOf(code) < 0 && code !== REPLACEMENT) {
      let character = text.charAt(i - 1);
      if (character === '"') isInString = !isInString;
      if (character === '\n' || character === '\r') [depth, isLineStart, isInString] = [0, true, false];
      if (character === '\\') {
        ESCAPE.lastIndex = i - 1;
        const [, lineEnd, digits = '20'] = ESCAPE.exec(text) ?? [];
        [i, code] = [ESCAPE.lastIndex, Number.parseInt(digits, 16)];
        character = String.fromCharCode(code);
        if (lineEnd) depth = 0;
      }
      if (character === '>') depth++;
      if (character === '#' && !keepsComments) i = commentEnd(i);
      if (character === '>' || character === '#') continue;
      const filler = FILLER.exec(character);
      if (filler?.[1]) isLineStart = false;
      if (DASHES.test(character)) code = DASH;
      if (filler || (code === DASH && ascii[length - 1] === DASH)) continue;
    }
    depths[length] = depth;
    ascii[length++] = Math.min(code, NOT_ASCII);
    isLineStart = false;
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
