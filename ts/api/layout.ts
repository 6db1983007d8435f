/** The length of each field of a key, in the order in which they are stored. */
export type Layout<Field extends string = string> = Record<Field, number>;

export const lengthOf = (layout: Layout): number =>
  Object.values(layout).reduce((sum, length) => sum + length);

/** Views of a key's fields. Those past the end of a shortened key are empty. */
export function fieldsOf<Field extends string>(key: Uint8Array, layout: Layout<Field>) {
  let end = 0;
  const views = Object.entries<number>(layout).map(([field, length]) => {
    end += length;
    return [field, key.subarray(end - length, end)];
  });
  return Object.fromEntries(views) as Record<Field, Uint8Array>;
}
