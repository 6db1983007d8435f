import type { Cost, Measurement } from './sets.ts';
import type { Target } from './targets.ts';

export interface Row extends Measurement {
  target: Target;
  set: string;
}

const HEADINGS = ['Chip', 'Set', 'Operation', 'M cycles', 'RAM, KiB', 'Flash, KiB', 'Note'];
const UNITS: Cost = { cycles: 1e6, ram: 1024, flash: 1024 };
const LEGEND = `In brackets is the paper's figure, with * where the paper needs less than we do.
Cortex-M4 cycles are modelled, with zero wait states: allow a fifth more on a board. AVR cycles are exact.`;

function figure(row: Row, what: keyof Cost): string {
  const show = (value: number): string => (value / UNITS[what]).toFixed(2);
  const [ours, theirs] = [row[what], row.paper?.[what]];
  return theirs === undefined ? show(ours) : `${show(ours)} (${show(theirs)}${theirs < ours ? '*' : ''})`;
}

/** A Markdown table, and its legend. */
export function table(rows: Row[]): string {
  const cells = rows.map((row) => [
    ...[row.target, row.set, row.operation],
    ...[figure(row, 'cycles'), figure(row, 'ram'), figure(row, 'flash'), row.note ?? ''],
  ]);
  const widths = HEADINGS.map((heading, i) =>
    Math.max(heading.length, ...cells.map((row) => row[i]?.length ?? 0)),
  );
  const line = (row: string[]): string =>
    `| ${row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  return [...[HEADINGS, rule, ...cells].map(line), '', LEGEND].join('\n');
}
