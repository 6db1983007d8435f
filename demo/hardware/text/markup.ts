/** An element, or text. The page turns it into DOM nodes, and never into HTML. */
export type Markup = string | Tagged;

export interface Tagged {
  readonly tag: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly children: readonly Markup[];
}

export const tagged = (
  tag: string,
  children: readonly Markup[],
  attributes?: Tagged['attributes'],
): Tagged => ({
  tag,
  attributes,
  children,
});
