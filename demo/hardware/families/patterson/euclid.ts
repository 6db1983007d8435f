// Euclid's algorithm as hw/rtl/goppa/goppa_euclid.sv runs it, in pictures and in words.
import type { Mark, Picture, Prose, View } from '../../description.ts';
import { hexOf, polynomial } from './polynomials.ts';

/** Takes z^by out of a register, and keeps its length. */
const shiftedDown = (values: number[], by: number): number[] => values.map((_, i) => values[i + by] ?? 0);

/** The core keeps each remainder with its leading place at the top. This is the polynomial that it means. */
function remainder(view: View, signal: string, degree: number): number[] {
  const values = view.elements(signal);
  return shiftedDown(values, values.length - 1 - degree);
}

/** The latest remainder and its cofactor: at the end, the results. */
export const latest = (view: View): [remainder: number[], cofactor: number[]] => [
  remainder(view, 'divisor', view.number('degree')),
  shiftedDown(view.elements('divisorCofactor'), view.number('gap')),
];

const isEnding = (view: View) => ['Unshift', 'Done'].includes(view.state('euclidState'));

/** `names` are those of the last remainder and its cofactor. */
export function euclidPictures(view: View, m: number, names: readonly [string, string]): Picture[] {
  const [divisor, cofactor] = latest(view);
  if (isEnding(view)) return [polynomial(names[0], divisor, m), polynomial(names[1], cofactor, m)];

  const degree = view.number('degree');
  const isOver = view.state('euclidState') === 'Swap';
  const top = isOver ? degree - 1 : degree + view.number('gap');
  const cancelled: Mark = { label: 'the term to cancel', tone: 'focus', at: isOver ? [] : [top] };
  return [
    polynomial('Dividend', remainder(view, 'dividend', top), m, [cancelled]),
    polynomial('Divisor', divisor, m, [{ label: 'the term that cancels it', tone: 'other', at: [degree] }]),
    polynomial('Cofactor of the dividend', view.elements('dividendCofactor'), m),
    polynomial('Cofactor of the divisor', cofactor, m),
  ];
}

/** `ending` says what the last cycles do. */
export function narrateEuclid(view: View, m: number, limit: number, ending: Prose): Prose {
  const [degree, gap] = [view.number('degree'), view.number('gap')];
  const lead = hexOf(view.elements('divisor').at(-1) ?? 0, m);
  const term = `${hexOf(view.number('quotient'), m)}${['', ' $z$'][gap] ?? ` $z^{${gap}}$`}`;
  switch (view.state('euclidState')) {
    case 'Align':
      if (degree === limit) return `The remainder's degree is down to ${limit}, so the divisions are over.`;
      if (view.flag('degreeDrop'))
        return `**The divisor has no term of degree ${degree}**, so that place is passed over.`;
      return `A division begins: degree ${degree + gap} by degree ${degree}.`;
    case 'Invert':
      return `The divisor's leading coefficient ${lead} is inverted, by ${m - 1} steps of multiplying and squaring.`;
    case 'Quotient':
      return "The dividend's leading coefficient, times that inverse, gives the next term of the quotient.";
    case 'Cofactor':
      return `The divisor's cofactor, times ${term}, is added to the dividend's.`;
    case 'Remainder':
      return `The divisor, times ${term}, is added to the dividend. That cancels its term of degree ${degree + gap}.`;
    case 'Swap':
      return 'What is left of the dividend is smaller than the divisor, so the two change places.';
    default:
      return ending;
  }
}
