// The phases and signals of hw/rtl/goppa/goppa_patterson.sv, which both Goppa decoders hold.
import type { Probe } from '../design.ts';

/** Its steps 1 to 5. */
export const PATTERSON_PHASES = ['invert', 'square root', 'euclid', 'locator', 'search'] as const;

const EUCLID_STATES = 'Idle Align Invert Quotient Cofactor Remainder Swap Unshift Done'.split(' ');

/** `path` is that of the instance. */
export function pattersonSignals(path: string): Record<string, Probe> {
  const probe = (kind: Probe['kind'], below: string, description: string): Probe => ({
    kind,
    path: `${path}.${below}`,
    description,
  });
  return {
    scaling: probe('flag', 'u_scaler.scaling_q', 'The row of multipliers is in use'),
    factor: probe('field', 'u_scaler.factor_q', 'What the row of multipliers scales a polynomial by'),

    euclidState: {
      ...probe('state', 'u_euclid.state_q', "The state of Euclid's algorithm"),
      states: EUCLID_STATES,
    },
    dividend: probe('field', 'u_euclid.dividend_q', 'The remainder being reduced, shifted up to the top'),
    divisor: probe('field', 'u_euclid.divisor_q', 'The remainder that divides it, shifted up to the top'),
    dividendCofactor: probe('field', 'u_euclid.dividend_cofactor_q', 'The cofactor of the dividend'),
    divisorCofactor: probe(
      'field',
      'u_euclid.divisor_cofactor_q',
      'The cofactor of the divisor, times z^gap',
    ),
    degree: probe('number', 'u_euclid.degree_q', "The power of z at the divisor's top place"),
    gap: probe('number', 'u_euclid.gap_q', "How much higher the power at the dividend's top place is"),
    quotient: probe('field', 'u_euclid.quotient_q', 'The latest term of the quotient'),
    swap: probe('event', 'u_euclid.swap', 'A division has ended, and its remainder becomes the divisor'),
    degreeDrop: probe('event', 'u_euclid.skip_q', "The divisor's leading coefficient is zero"),
    inverse: probe('field', 'inverse_q', 'T(z), the inverse of the syndrome modulo g'),

    rootState: {
      ...probe('state', 'u_square_root.state_q', 'The state of the square root'),
      states: ['Idle', 'Even', 'Shift', 'Odd', 'Done', 'Fetch'],
    },
    rootIndex: probe(
      'number',
      'u_square_root.index_q',
      'The coefficient of T(z) + z whose root is added next',
    ),
    squareRoot: probe('field', 'u_square_root.root_q', 'R(z), the square root of T(z) + z modulo g'),

    locator: probe('field', 'locator_q', 'σ(z), whose roots are the elements of the errors'),
    searching: probe('flag', 'u_chien.busy_q', 'The Chien search is running'),
    terms: probe('field', 'u_chien.terms_q', 'The terms of σ at the next element'),
    element: probe('field', 'u_chien.element_q', 'The field element under test'),
    locatorValue: probe('field', 'u_chien.value_q', 'σ at that element'),
    root: probe('event', 'root_o', 'The element under test is a root of σ'),
  };
}
