// The pictures that more than one operation shows.
import { count } from '../../../shell/format.ts';
import { join, slice, toBytes } from '../../bits.ts';
import type { Mark, Picture, View } from '../../description.ts';

export type Sizes = Readonly<Record<'m' | 'n' | 't' | 's' | 'slices' | 'syndromeLanes', number>>;

/** The values of the signal `piece`. */
export const Piece = { none: 0, rejection: 1, keys: 2, beta: 3, digest: 4 };

export const describeSizes = ({ m, n, t, s }: Sizes): string =>
  `$m = ${m}$, $n = ${count(n)}$, $t = ${t}$, array of $${s} \\times ${s}$`;

/** The rows of a matrix that has these numbers as its columns, with the highest bit on top. */
export const planes = (values: readonly number[], width: number): bigint[] =>
  Array.from({ length: width }, (_, row) =>
    join(
      values.map((value) => BigInt((value >>> (width - 1 - row)) & 1)),
      1,
    ),
  );

export const half = (picture: Picture): Picture => ({ ...picture, isHalf: true });

export const bytes = (view: View, signal: string, title: string): Picture => ({
  kind: 'bytes',
  title,
  bytes: toBytes(view.bits(signal), 32),
});

/** The digest while a hash is under way. What is left of the hash before is hidden. */
export function digest(view: View, title: string): Picture {
  const written = view.number('piece') === Piece.digest ? 4 * view.number('pieceIndex') : 0;
  return {
    kind: 'bytes',
    title,
    bytes: toBytes(view.bits('digest'), 32).fill(0, written),
    marks: [{ label: 'not written yet', tone: 'muted', at: { from: written, to: 32 } }],
    isHalf: true,
  };
}

export const keccak = (view: View): Picture => ({
  kind: 'matrix',
  title: 'Hash state',
  rows: view.words('keccakState'),
  columns: 64,
  regions: [{ label: 'hidden lanes', tone: 'other', rows: [17, 25] }],
  isHalf: true,
});

/** Where a picture takes `known`, the rest of its memory is left from earlier work, and shows as zero. */
export function pictures({ m, n, t }: Sizes) {
  const [q, rows] = [2 ** m, m * t];

  const elements = (title: string, values: number[], known = values.length, marks: Mark[] = []): Picture => ({
    kind: 'elements',
    title,
    values: values.fill(0, known),
    m,
    marks,
  });

  /** The toy's elements are bytes, which take less room. */
  const table = (title: string, values: number[], known: number): Picture =>
    m === 8
      ? { kind: 'bytes', title, bytes: Uint8Array.from(values).fill(0, known) }
      : elements(title, values, known);

  /** About t elements. At the real size their digits would fill the page, so each is a column of bits. */
  function list(
    title: string,
    values: number[],
    known = values.length,
    mark?: Omit<Mark, 'at'> & { at: number },
  ): Picture {
    if (values.length <= 16)
      return elements(
        title,
        values,
        known,
        mark && [{ ...mark, at: mark.at < values.length ? [mark.at] : [] }],
      );
    const regions = mark
      ? [{ label: mark.label, tone: mark.tone, columns: [mark.at, mark.at + 1] as const }]
      : [];
    const caption = 'A column for each element.';
    return {
      kind: 'matrix',
      title,
      caption,
      rows: planes(values.fill(0, known), m),
      columns: values.length,
      regions,
    };
  }

  const polynomial = (title: string, values: number[]): Picture => ({
    kind: 'elements',
    title,
    values,
    m,
    variable: 'x',
  });

  /** How many values the FFT has written. Its stages take some cycles to fill. */
  function evaluated(view: View): number {
    const levels = Math.ceil(Math.log2(t + 1));
    const latency = 2 ** levels + 2 * levels;
    if (view.state('fft') === 'Transform') return Math.max(0, view.number('fftCount') - latency);
    return view.state('fft') === 'Idle' && view.elapsed > q ? q : 0;
  }

  return {
    list,
    polynomial,
    evaluated,

    goppa: (view: View) => polynomial('Goppa polynomial $g$', [...view.elements('goppa').slice(0, t), 1]),

    terms(view: View, title: string, known = 2 * t): Picture {
      if (view.phase !== 'locator' && view.phase !== 'goppa')
        return list(title, view.elements('terms'), known);
      const term = view.state('decoder') === 'Locator' ? view.number('term') : 2 * t;
      return list(title, view.elements('terms'), known, { label: 'to predict', tone: 'focus', at: term });
    },

    recurrence: (view: View) =>
      polynomial(String.raw`Recurrence $\Lambda$`, view.elements('recurrence').slice(0, t + 1)),

    values(view: View, title: string, known = evaluated(view), marks: Mark[] = []): Picture {
      const values = view.elements('values');
      const roots = values.flatMap((value, x) => (value === 0 && x < known ? [x] : []));
      return elements(title, values, known, [...marks, { label: 'zero', tone: 'bad', at: roots }]);
    },

    support: (view: View, known: number) => [
      table(String.raw`Support $\alpha_j$`, view.elements('support'), known),
      table(String.raw`Weights $1/g(\alpha_j)$`, view.elements('weights'), known),
    ],

    syndrome: (view: View, marks: Mark[] = []): Picture => ({
      kind: 'bits',
      title: 'Syndrome $C_0$',
      value: slice(view.bits('syndrome'), 0, rows),
      length: rows,
      marks,
    }),

    error: (value: bigint, marks: Mark[] = []): Picture => ({
      kind: 'bits',
      title: 'Error vector $e$',
      value,
      length: n,
      marks: [...marks, { label: 'error', tone: 'bad', at: value }],
    }),
  };
}
