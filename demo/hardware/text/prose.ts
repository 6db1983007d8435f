import type { Prose } from '../description.ts';
import { type Markup, type Tagged, tagged } from './markup.ts';
import { parseMath } from './math.ts';

const INLINE = /\$([^$]+)\$([.,:;?)]*)|`([^`]+)`|\*\*(.+?)\*\*|\[((?:[^[\]$]|\$[^$]+\$)+)\]\((\w+)\)/gs;

/** One line of prose. A link to a block becomes the tag `block`. */
export function parseInline(prose: Prose): Markup[] {
  // Under `String.raw`, a backtick keeps the backslash that lets it into the template.
  const text = prose.replaceAll('\\`', '`');
  const parts: Markup[] = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, math, stop, code, bold, label = '', block = ''] = match;
    parts.push(text.slice(end, match.index));
    // A browser would break the line between a formula and its full stop.
    if (math && stop) parts.push(tagged('span', [parseMath(math), stop], { class: 'unbroken' }));
    else if (math) parts.push(parseMath(math));
    else if (code) parts.push(tagged('code', [code]));
    else if (bold) parts.push(tagged('strong', parseInline(bold)));
    else parts.push(tagged('block', parseInline(label), { block, name: plainText(label) }));
    end = match.index + whole.length;
  }
  return [...parts, text.slice(end)].filter((part) => part !== '');
}

/** Paragraphs and displayed formulas. */
export function parseProse(prose: Prose): Tagged[] {
  return prose.split(/\$\$(.+?)\$\$/s).flatMap((part, i) => (i % 2 ? [formula(part)] : paragraphs(part)));
}

/** In a narrow column, it may break at each `\qquad`. */
function formula(tex: string): Tagged {
  const pieces = tex.split('\\qquad').map((piece) => parseMath(piece, true));
  return tagged('div', pieces, { class: 'formula' });
}

function paragraphs(text: string): Tagged[] {
  const parts = text.split(/\n\s*\n/).map((part) => part.trim());
  return parts.filter((part) => part !== '').map((part) => tagged('p', parseInline(part)));
}

/** For a label that can hold no markup. */
export function plainText(prose: Prose): string {
  const flatten = (part: Markup): string =>
    typeof part === 'string' ? part : part.children.map(flatten).join(part.tag === 'msup' ? '^' : '');
  return parseInline(prose).map(flatten).join('');
}
