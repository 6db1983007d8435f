// The blocks of Patterson's decoder, which both Goppa decryptors hold.
import type { Diagram, View } from '../../description.ts';

const isDividing = (view: View) => view.state('euclidState') !== 'Idle';
const isRooting = (view: View) => view.state('rootState') !== 'Idle';

/** Four columns and two rows from this corner, less the lower left. `keySource` is the file that holds g. */
export function pattersonDiagram(column: number, row: number, keySource: string): Diagram {
  return {
    blocks: {
      goppa: {
        label: 'Key g, √z',
        kind: 'register',
        at: [column + 1, row + 1],
        about: String.raw`The secret Goppa polynomial $g$, and $\sqrt{z} \bmod g$, which depends on the key alone.`,
        source: keySource,
        anchor: 'goppa_q',
        signals: ['goppa', 'rootZ'],
        active: isRooting,
      },
      euclid: {
        label: 'Euclid',
        kind: 'logic',
        at: [column + 2, row],
        about:
          'Divides one remainder by the next, and keeps the cofactor of each. It runs twice: to invert the syndrome, and to find $a$ and $b$.',
        source: 'goppa/goppa_euclid.sv',
        signals: ['euclidState', 'degree', 'gap', 'quotient'],
        active: isDividing,
      },
      squareRoot: {
        label: 'Square root',
        kind: 'logic',
        at: [column + 2, row + 1],
        about: "Takes the root of one coefficient after another, and adds them up by Horner's rule.",
        source: 'goppa/goppa_square_root.sv',
        signals: ['rootState', 'rootIndex', 'squareRoot'],
        active: isRooting,
      },
      scaler: {
        label: 'Multipliers',
        kind: 'logic',
        at: [column + 3, row],
        span: [1, 2],
        about:
          'One field multiplier for each coefficient, so a whole polynomial is scaled in a cycle. It is the largest block, and its two neighbours share it.',
        source: 'goppa/goppa_scaler.sv',
        signals: ['factor', 'scaling'],
        active: 'scaling',
      },
      locator: {
        label: 'Locator σ',
        kind: 'register',
        at: [column + 1, row],
        about:
          'The polynomial whose roots are the errors. It takes the squares of the coefficients of $a$ and $b$.',
        source: 'goppa/goppa_patterson.sv',
        anchor: '// Squaring a polynomial',
        signals: ['locator'],
        active: { phases: ['locator'] },
      },
      chien: {
        label: 'Chien search',
        kind: 'logic',
        at: [column, row],
        about: String.raw`Evaluates $\sigma$ at one field element in every cycle, with multipliers by constants alone.`,
        source: 'goppa/goppa_chien.sv',
        signals: ['element', 'locatorValue', 'root'],
        active: 'searching',
      },
    },
    wires: [
      { from: 'goppa', to: 'squareRoot' },
      { from: 'goppa', to: 'euclid', active: (view) => view.state('rootState') === 'Done' },
      { from: 'euclid', to: 'scaler' },
      { from: 'scaler', to: 'euclid' },
      { from: 'squareRoot', to: 'scaler' },
      { from: 'scaler', to: 'squareRoot' },
      { from: 'euclid', to: 'squareRoot', active: isRooting },
      { from: 'squareRoot', to: 'euclid', active: (view) => view.state('rootState') === 'Done' },
      { from: 'euclid', to: 'locator', label: 'a, b', active: { phases: ['locator'] } },
      { from: 'locator', to: 'chien', label: 'σ', active: { phases: ['locator'] } },
    ],
  };
}
