// Each picture in words: a short form for its label, and a full one that replaces it.
import { count, hex, plural } from '../../shell/format.ts';
import { ones, unpack, weight } from '../bits.ts';
import { element } from '../format.ts';
import { plainText } from '../text/prose.ts';
import { positionsOf } from './marks.ts';
import type { CounterPicture, Mark, MatrixPicture, Picture, Region } from './types.ts';

export const degreeOf = (values: readonly number[]): number => values.findLastIndex((value) => value !== 0);

export const currentOf = ({ values, current = values.length - 1 }: CounterPicture): number =>
  values[current] ?? 0;

/** The figure that stands beside a picture's title. */
export function summaryOf(picture: Picture): string {
  switch (picture.kind) {
    case 'bits':
    case 'ring':
      return `${plural(weight(picture.value), 'one')}${picture.isHalf ? '' : ` in ${plural(picture.length, 'bit')}`}`;
    case 'matrix':
      return `${count(picture.rows.length)} × ${count(picture.columns)} bits`;
    case 'elements': {
      if (!picture.variable) return plural(picture.values.length, 'element');
      return degreeOf(picture.values) < 0 ? 'zero' : `degree ${degreeOf(picture.values)}`;
    }
    case 'counter':
      return `${currentOf(picture)}${picture.threshold === undefined ? '' : `, against ${picture.threshold}`}`;
    case 'bytes':
      return plural(picture.bytes.length, 'byte');
    default:
      return '';
  }
}

/** Such as `2, 5 to 9, 11`. */
function ranges(positions: readonly number[]): string {
  const sorted = [...new Set(positions)].sort((a, b) => a - b);
  const parts: string[] = [];
  let start = 0;
  sorted.forEach((position, i) => {
    if (sorted[i + 1] === position + 1) return;
    parts.push(i - start > 1 ? `${sorted[start]} to ${position}` : sorted.slice(start, i + 1).join(', '));
    start = i + 1;
  });
  return parts.join(', ') || 'none';
}

const markLines = (marks: readonly Mark[] = []) =>
  marks.map((mark) => `${plainText(mark.label)}: ${ranges(positionsOf(mark))}.`);

function regionLine({ label, rows, columns }: Region): string {
  const range = (name: string, ends?: readonly [number, number]) =>
    ends ? `${name} ${ends[0]} to ${ends[1] - 1}` : `all ${name}`;
  return `${plainText(label)}: ${range('rows', rows)}, ${range('columns', columns)}.`;
}

/** A large matrix gives its top left corner. */
function matrixLines({ rows, columns }: MatrixPicture): string[] {
  const [height, width] = [Math.min(rows.length, 64), Math.min(columns, 128)];
  const isCut = height < rows.length || width < columns;
  const lines = rows.slice(0, height).map((row) => unpack(BigInt.asUintN(width, row), width).join(''));
  return isCut ? [`The first ${height} rows and ${width} columns:`, ...lines] : lines;
}

export function textOf(picture: Picture): string[] {
  switch (picture.kind) {
    case 'bits':
    case 'ring':
      return [`Ones at: ${ranges(ones(picture.value))}.`, ...markLines(picture.marks)];
    case 'matrix':
      return [...(picture.regions ?? []).map(regionLine), ...matrixLines(picture)];
    case 'elements':
      return [
        picture.values.map((value) => element(value, picture.m)).join(' '),
        ...markLines(picture.marks),
      ];
    case 'counter':
      return [picture.values.join(', ')];
    case 'bytes':
      return [
        hex(picture.bytes.subarray(0, 4096)) + (picture.bytes.length > 4096 ? '…' : ''),
        ...markLines(picture.marks),
      ];
    case 'facts':
      return picture.facts.map(({ label, value }) => `${plainText(label)}: ${value}`);
    case 'drawing':
      return [picture.text];
  }
}
