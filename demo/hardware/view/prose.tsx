import { type ComponentChild, createContext, h } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { Prose } from '../description.ts';
import type { Markup } from '../text/markup.ts';
import { parseInline, parseProse } from '../text/prose.ts';

/** What a link to a block does. */
export const SelectBlock = createContext((_block: string) => {});

function render(markup: Markup, select: (block: string) => void): ComponentChild {
  if (typeof markup === 'string') return markup;
  const { tag, attributes = {} } = markup;
  const children = markup.children.map((child) => render(child, select));
  if (tag !== 'block') return h(tag, attributes, children);
  const follow = (event: Event) => {
    event.preventDefault();
    select(attributes.block ?? '');
  };
  return (
    // biome-ignore lint/a11y/useValidAnchor: it leads to the diagram, and unlike a button it wraps as text does
    <a href="#diagram" class="block-link" aria-label={attributes.name} onClick={follow}>
      {children}
    </a>
  );
}

function useMarkup(text: Prose, parse: (text: Prose) => Markup[]) {
  const select = useContext(SelectBlock);
  return useMemo(() => parse(text).map((markup) => render(markup, select)), [text, parse, select]);
}

export const Inline = ({ text }: { text: Prose }) => <>{useMarkup(text, parseInline)}</>;

export const Paragraphs = ({ text }: { text: Prose }) => (
  <div class="prose">{useMarkup(text, parseProse)}</div>
);
