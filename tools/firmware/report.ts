import { figure, printTable } from '../report.ts';
import type { Cost, Measurement } from './sets.ts';
import type { Target } from './targets.ts';

export interface Row extends Measurement {
  target: Target;
  set: string;
}

const UNITS: Cost = { cycles: 1e6, ram: 1024, flash: 1024 };
const LEGEND = `In brackets is the paper's figure, with * where the paper needs less than we do.
Cortex-M4 cycles are modelled, with zero wait states: allow a fifth more on a board. AVR cycles are exact.`;

function cell(row: Row, what: keyof Cost): string {
  const show = (value: number): string => figure(value / UNITS[what]);
  const [ours, theirs] = [row[what], row.paper?.[what]];
  return theirs === undefined ? show(ours) : `${show(ours)} (${show(theirs)}${theirs < ours ? '*' : ''})`;
}

export function printReport(rows: Row[]): void {
  const notes = [...new Set(rows.flatMap(({ note }) => note ?? []))];
  printTable(
    ['Chip and set', 'Operation', 'M cycles', 'RAM, KiB', 'Flash, KiB', 'Note'],
    rows.map((row) => [
      ...[`${row.target} ${row.set}`, row.operation],
      ...[cell(row, 'cycles'), cell(row, 'ram'), cell(row, 'flash')],
      row.note === undefined ? '' : String(notes.indexOf(row.note) + 1),
    ]),
  );
  console.log([LEGEND, '', ...notes.map((note, i) => `${i + 1}. ${note}`)].join('\n'));
}
