// Pictures and words for polynomials over GF(2^m).
import type { Mark, Picture, View } from '../../description.ts';
import { element } from '../../format.ts';

/** A field element, for prose. */
export const hexOf = (value: number, m: number): string => `\`${element(value, m)}\``;

/** Short ones share a row. */
export function polynomial(title: string, values: number[], m: number, marks: Mark[] = []): Picture {
  return { kind: 'elements', title, values, m, variable: 'z', marks, isHalf: values.length <= 6 };
}

export const goppaPicture = (view: View, m: number): Picture =>
  polynomial('Key $g(z)$', [...view.elements('goppa'), 1], m);
