// Turns the part of TeX that the chapters use into MathML, which browsers set themselves.
import { type Markup, type Tagged, tagged } from './markup.ts';
import * as symbols from './symbols.ts';

const TOKEN = /\\(?:text|mathrm|operatorname|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\.|\d+(?:[.,]\d+)*|\S/gsu;
const FENCES = '()[]{}|⌊⌋⌈⌉⟨⟩';
const ENVIRONMENTS: Record<string, string> = { cases: '{', pmatrix: '()', bmatrix: '[]', aligned: '' };

const row = (children: readonly Markup[]) => tagged('mrow', children);
const space = (width: string) => tagged('mspace', [], { width });
const upright = (text: string) => tagged('mi', [text], { mathvariant: 'normal' });
/** In the text's own italics, where MathML would take Unicode's mathematical letters from another font. */
const italic = (text: string) => tagged('mi', [text], { mathvariant: 'normal', class: 'italic' });
const spaced = (text: string) => tagged('mo', [text], { lspace: '0.28em', rspace: '0.28em' });

/** In a script, operators have no space around them. */
function tight(markup: Markup): Markup {
  if (typeof markup === 'string') return markup;
  const { tag, children, attributes } = markup;
  return tagged(
    tag,
    children.map(tight),
    tag === 'mo' ? { lspace: '0', rspace: '0', ...attributes } : attributes,
  );
}

/** Throws on a command that it does not know. */
export function parseMath(tex: string, isDisplayed = false): Tagged {
  const tokens: string[] = tex.match(TOKEN) ?? [];

  function fail(what: string): never {
    throw new Error(`The formula ${tex} has ${what}.`);
  }
  const take = () => tokens.shift() ?? fail('an unexpected end');

  /** Up to a token that ends it, which stays. */
  function sequence(end?: RegExp): Markup[] {
    const items: Markup[] = [];
    while (end ? !end.test(tokens[0] ?? take()) : tokens.length > 0) items.push(scripted());
    return items;
  }

  function scripted(): Markup {
    const isBig = symbols.BIG_OPERATORS.has(tokens[0] ?? '');
    const base = atom();
    let below: Markup | undefined;
    let above: Markup | undefined;
    while (/^[_^']$/.test(tokens[0] ?? '')) {
      const token = take();
      if (token === '_') below = tight(atom());
      else above = token === '^' ? tight(atom()) : upright('′');
    }
    if (below && above) return tagged(isBig ? 'munderover' : 'msubsup', [base, below, above]);
    if (below) return tagged(isBig ? 'munder' : 'msub', [base, below]);
    return above ? tagged('msup', [base, above]) : base;
  }

  function atom(): Markup {
    const token = take();
    if (token === '{') {
      const items = sequence(/^}$/);
      take();
      return row(items);
    }
    if (/^\d/.test(token)) return tagged('mn', [token]);
    if (/^\p{L}$/u.test(token)) return italic(token);
    if (/^[}&^_]$/.test(token)) fail(`a stray ${token}`);
    const width = symbols.SPACES.get(token);
    if (width) return space(width);
    return token.startsWith('\\') ? command(token) : operator(token === '-' ? '−' : token);
  }

  function operator(text: string): Markup {
    if (text === '/' || text === '|' || text === '.') return upright(text);
    return tagged('mo', [text], FENCES.includes(text) ? { stretchy: 'false' } : undefined);
  }

  function command(token: string): Markup {
    const [, name = token, content = ''] = /^(\\\w+)\{(.*)\}$/s.exec(token) ?? [];
    const known = (table: ReadonlyMap<string, string>) => table.get(name) ?? '';
    if (known(symbols.LETTERS)) return italic(known(symbols.LETTERS));
    if (known(symbols.UPRIGHT)) return upright(known(symbols.UPRIGHT));
    if (known(symbols.OPERATORS)) return operator(known(symbols.OPERATORS));
    if (known(symbols.BIG_OPERATORS)) return tagged('mo', [known(symbols.BIG_OPERATORS)]);
    if (known(symbols.FUNCTIONS)) return functionName(known(symbols.FUNCTIONS));
    if (known(symbols.ACCENTS)) {
      const accent = tagged('mo', [known(symbols.ACCENTS)], { stretchy: 'false' });
      return tagged('mover', [atom(), accent], { accent: 'true' });
    }
    switch (name) {
      case '\\text':
        return tagged('mtext', [content.replaceAll(' ', '\u00a0')]);
      case '\\mathrm':
        return upright(content);
      case '\\operatorname':
        return functionName(content);
      case '\\mathbb': {
        const letter = tokens[0] === '{' ? tokens.splice(0, 3)[1] : take();
        return upright(symbols.BLACKBOARD.get(`\\${letter}`) ?? fail(`no blackboard ${letter}`));
      }
      case '\\frac':
        return tagged('mfrac', [atom(), atom()]);
      case '\\binom':
        return fenced('()', [tagged('mfrac', [atom(), atom()], { linethickness: '0' })]);
      case '\\sqrt':
        // On a system with no mathematical font, msqrt draws no sign at all.
        return row([upright('√'), tagged('mrow', [atom()], { class: 'radicand' })]);
      case '\\bmod':
        return spaced('mod');
      case '\\pmod':
        return row([space('0.6em'), operator('('), upright('mod'), space('0.3em'), atom(), operator(')')]);
      case '\\left': {
        const open = fence();
        const items = sequence(/^\\right$/);
        take();
        return fenced(open + fence(), items);
      }
      case '\\begin':
        return environment(content);
      default:
        return fail(`the unknown command ${name}`);
    }
  }

  const functionName = (name: string) =>
    /^[(_^]$/.test(tokens[0] ?? '') ? upright(name) : row([upright(name), space('0.17em')]);

  function fence(): string {
    const token = take();
    return symbols.OPERATORS.get(token) ?? token;
  }

  function fenced([open, close]: string, items: readonly Markup[]): Markup {
    const side = (text?: string) =>
      text && text !== '.' ? [tagged('mo', [text], { stretchy: 'true' })] : [];
    return row([...side(open), ...items, ...side(close)]);
  }

  function environment(name: string): Markup {
    const fences = ENVIRONMENTS[name] ?? fail(`the unknown environment ${name}`);
    const rows: Markup[] = [];
    for (let cells: Markup[] = [], end = ''; !end.startsWith('\\end'); ) {
      cells.push(tagged('mtd', sequence(/^(&|\\\\|\\end\{.*)$/)));
      end = take();
      if (end === '&') continue;
      rows.push(tagged('mtr', cells));
      cells = [];
    }
    return fenced(fences, [tagged('mtable', rows, { class: name })]);
  }

  return tagged('math', sequence(), isDisplayed ? { displaystyle: 'true' } : undefined);
}
