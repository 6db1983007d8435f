// A campaign's results, as JSON and as a table. docs/decoder-lab.md describes both.
import { toSettings } from '../../lab/settings.ts';
import { summarize } from '../../lab/statistics.ts';
import type { DecoderMeasurement, DecoderName, DecoderTotals } from '../../lab/types.ts';
import { alignFigures } from '../command.ts';
import type { Plan } from './plan.ts';

export type Result = { decoder: DecoderName; errors: number } & DecoderMeasurement;
export type Report = { format: 'codekem-decoders/1'; results: Result[] } & Plan['shared'];

export function toReport({ shared, cells }: Omit<Plan, 'jobs'>, totals: DecoderTotals[]): Report {
  const results = totals.map((cell, i) => {
    const settings = toSettings(cells[i], 'decoders');
    return { decoder: settings.decoder, errors: settings.errors, ...summarize(settings, cell) };
  });
  return { format: 'codekem-decoders/1', ...shared, trials: results[0]?.trials ?? 0, results };
}

const rate = (value: number): string => (value === 0 ? '0' : value.toExponential(1));

function ratio(time: number | null | undefined, unit: number | null | undefined): string | undefined {
  return time && unit ? (time / unit).toFixed(2) : undefined;
}

const COLUMNS: [title: string, cell: (result: Result, first: Result) => string | undefined][] = [
  ['Decoder', ({ decoder }) => decoder],
  ['t', ({ errors }) => `${errors}`],
  ['Passes', ({ meanIterations }) => meanIterations.toFixed(3)],
  ['Paper', ({ paper }) => paper?.meanIterations?.toFixed(3)],
  ['Failures', ({ failures }) => `${failures}`],
  ['Rate', ({ failureRate }) => rate(failureRate)],
  ['95% interval', ({ failureInterval }) => failureInterval.map(rate).join(' to ')],
  ['Paper', ({ paper }) => (typeof paper?.failureRate === 'number' ? rate(paper.failureRate) : undefined)],
  ['µs', ({ meanMilliseconds }) => (1000 * meanMilliseconds).toFixed(0)],
  ['Time', (result, first) => ratio(result.meanMilliseconds, first.meanMilliseconds)],
  ['Paper', ({ paper }, first) => ratio(paper?.meanMilliseconds, first.paper?.meanMilliseconds)],
];

/** The titles and rows of the table, without the columns that would be empty. */
export function toGrid(results: Result[]): string[][] {
  const columns = COLUMNS.map(([title, cell]) => [
    title,
    ...results.map((result) => cell(result, results[0] as Result) ?? ''),
  ]).filter((column) => column.slice(1).some(Boolean));
  return Array.from({ length: results.length + 1 }, (_, row) => columns.map((column) => column[row] ?? ''));
}

export function toText({
  r,
  sampler,
  seed,
  firstTrial,
  trials,
  passes,
  thresholds,
  results,
}: Report): string {
  const grid = toGrid(results);
  const startsGroup = (i: number) => i > 1 && grid[i]?.[0] !== grid[i - 1]?.[0];
  const lines = alignFigures(grid).map((line, i) => (startsGroup(i) ? `\n${line}` : line));

  const errors = sampler === 'exact' ? 'exactly t errors' : 't positions toggled, so a repeat cancels';
  const notes = ['Time is relative to the first row.'];
  if (results.some(({ paper }) => paper)) {
    notes.push(
      'Paper: Table VIII of "Implementing QC-MDPC McEliece Encryption", blank where illegible or absent.',
    );
  }
  if (results.some(({ paper, decoder }) => paper && decoder === 'B')) {
    notes.push('The paper seems to count 11 passes for a failure of B, where we count the 10 that ran.');
  }
  return [
    `Variable-time QC-MDPC decoders: r = ${r}, thresholds ${thresholds}, at most ${passes} passes an attempt`,
    `Trials ${firstTrial} to ${firstTrial + trials - 1} of seed ${seed} in each row; ${errors}`,
    '',
    ...lines,
    '',
    ...notes,
    '',
  ].join('\n');
}
