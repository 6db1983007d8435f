// Pictures that Niederreiter's two cores share.
import { unpack } from '../../bits.ts';
import type { Mark, Picture, View } from '../../description.ts';

/** The error vector, which no register holds: its ones, and where the walk stands while it is under way. */
export function walkPicture(view: View, n: number, ones: readonly number[], isWalking: boolean): Picture {
  const position = view.number('position');
  const walk: Mark[] = [
    { label: 'behind the walk', tone: 'other', at: { from: 0, to: position } },
    { label: 'what a 1 skips', tone: 'focus', at: { from: position, to: position + view.number('step') } },
  ];
  return {
    kind: 'bits',
    title: 'Error vector $e$',
    value: ones.reduce((word, one) => word | (1n << BigInt(one)), 0n),
    length: n,
    columns: n <= 128 ? 32 : 90,
    marks: [...(isWalking ? walk : []), { label: 'an error', tone: 'bad', at: ones }],
  };
}

const transposed = new WeakMap<object, bigint[]>();

/** The rows of a matrix that a memory holds by columns. It is a key, so one run has only one. */
export function keyRows(view: View, signal: string, rows: number): bigint[] {
  const known = transposed.get(view.input);
  if (known !== undefined) return known;
  const lastFirst = view
    .words(signal)
    .map((column) => unpack(column, rows))
    .reverse();
  const matrix = Array.from({ length: rows }, (_, row) =>
    BigInt(`0b${lastFirst.map((bits) => bits[row]).join('')}`),
  );
  transposed.set(view.input, matrix);
  return matrix;
}
