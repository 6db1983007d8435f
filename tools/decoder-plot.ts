// npx tsx tools/decoder-plot.ts REPORT.json...: adds up reports of `codekem decoders`, draws
// docs/decoder-lab.svg, and prints the rows that the paper has as a Markdown table.
import { readFileSync, writeFileSync } from 'node:fs';
import { type Report, type Result, toGrid } from '../ts/cli/decoders/report.ts';
import { toSettings } from '../ts/lab/settings.ts';
import { addTotals, summarize } from '../ts/lab/statistics.ts';
import { printTable } from './report.ts';

/** C1, C3 and D3 would lie exactly on A, C2 and D2. The colours stay apart for colour-blind readers. */
const CURVES = [
  { decoder: 'B', label: 'B', colour: '#d55e00' },
  { decoder: 'D1', label: 'D1', colour: '#e69f00' },
  { decoder: 'A', label: 'A, C1', colour: '#cc79a7' },
  { decoder: 'C2', label: 'C2, C3', colour: '#009e73' },
  { decoder: 'D2', label: 'D2, D3', colour: '#0072b2' },
];
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM, DECADES] = [760, 470, 76, 736, 48, 412, 7];

function addUp(reports: Report[]): Result[] {
  const cells = new Map<string, Result & { end: number }>();
  const kinds = new Set(
    reports.map((report) => `${[report.r, report.sampler, report.passes, report.thresholds]}`),
  );
  if (kinds.size !== 1)
    throw new Error('Name reports with one size, sampler, pass limit and list of thresholds');
  for (const { r, passes, firstTrial, results } of reports.toSorted((a, b) => a.firstTrial - b.firstTrial)) {
    for (const part of results) {
      const { decoder, errors, paper } = part;
      const name = `${decoder} at t = ${errors}`;
      const earlier = cells.get(name);
      if (earlier && earlier.end > firstTrial)
        throw new Error(`Two reports hold trial ${firstTrial} of ${name}`);
      const sum = summarize(toSettings({ r, passes }, 'plot'), earlier ? addTotals(earlier, part) : part);
      cells.set(name, { ...sum, decoder, errors, paper, end: firstTrial + part.trials });
    }
  }
  return [...cells.values()].sort((a, b) => a.decoder.localeCompare(b.decoder) || a.errors - b.errors);
}

function draw(results: Result[], title: string): string {
  const weights = results.map(({ errors }) => errors);
  const [least, most] = [Math.min(...weights), Math.max(...weights)];
  const x = (t: number) => Math.round(LEFT + ((RIGHT - LEFT) * (t - least + 0.5)) / (most - least + 1));
  const y = (rate: number) => Math.round(TOP + (BOTTOM - TOP) * Math.min(1, -Math.log10(rate) / DECADES));
  const text = (atX: number, atY: number, anchor: string, words: string | number) =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}">${words}</text>`;
  const path = (steps: string, colour: string, width = 1) =>
    `<path d="${steps}" stroke="${colour}" stroke-width="${width}" fill="none"/>`;
  const dot = (atX: number, atY: number, colour: string) =>
    `<circle cx="${atX}" cy="${atY}" r="3" fill="${colour}"/>`;
  const ring = (atX: number, atY: number, colour: string) =>
    `<circle cx="${atX}" cy="${atY}" r="6" fill="none" stroke="${colour}"/>`;

  const parts = [`<title>${title}</title>`, `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`];
  for (let decade = 0; decade <= DECADES; decade++) {
    const at = y(10 ** -decade);
    parts.push(
      path(`M${LEFT} ${at}H${RIGHT}`, '#ddd'),
      text(LEFT - 8, at + 4, 'end', decade ? `1e-${decade}` : 1),
    );
  }
  for (let t = least; t <= most; t += 2) {
    parts.push(path(`M${x(t)} ${TOP}V${BOTTOM + 4}`, '#eee'), text(x(t), BOTTOM + 20, 'middle', t));
  }
  parts.push(
    text(LEFT, 28, 'start', `<tspan font-size="16" font-weight="bold">${title}</tspan>`),
    text((LEFT + RIGHT) / 2, HEIGHT - 14, 'middle', 'Error weight t'),
    `<g transform="rotate(-90)">${text(-(TOP + BOTTOM) / 2, 22, 'middle', 'Failure rate')}</g>`,
    `<rect x="${RIGHT - 230}" y="${BOTTOM - 172}" width="220" height="162" fill="#fff" stroke="#ddd"/>`,
  );
  const keyX = RIGHT - 206;
  const keyY = (row: number) => BOTTOM - 154 + 21 * row;
  const key = (row: number, words: string) => text(keyX + 22, keyY(row) + 4, 'start', words);

  for (const [row, { decoder, label, colour }] of CURVES.entries()) {
    const cells = results.filter((result) => result.decoder === decoder);
    const seen = cells.filter(({ failures }) => failures > 0);
    const points = seen.map(({ errors, failureRate }) => `${x(errors)} ${y(failureRate)}`);
    if (points.length > 0) parts.push(path(`M${points.join('L')}`, colour, 2));
    for (const { errors, failureRate, failureInterval } of seen) {
      parts.push(
        path(`M${x(errors)} ${failureInterval.map(y).join('V')}`, colour),
        dot(x(errors), y(failureRate), colour),
      );
    }
    for (const { errors, paper } of cells) {
      if (paper?.failureRate) parts.push(ring(x(errors), y(paper.failureRate), colour));
    }
    parts.push(path(`M${keyX - 12} ${keyY(row)}h24`, colour, 3), key(row, label));
  }
  parts.push(
    dot(keyX, keyY(5), '#222'),
    path(`M${keyX} ${keyY(5) - 8}v16`, '#222'),
    key(5, 'Ours, with 95% interval'),
  );
  parts.push(ring(keyX, keyY(6), '#222'), key(6, "The paper's Table VIII"));

  const frame = `xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img"`;
  return `<svg ${frame} font-family="sans-serif" font-size="13" fill="#222">\n${parts.join('\n')}\n</svg>\n`;
}

const reports = process.argv.slice(2).map((file) => JSON.parse(readFileSync(file, 'utf8')) as Report);
const results = addUp(reports);
writeFileSync('docs/decoder-lab.svg', draw(results, `Bit-flipping decoders at r = ${Number(reports[0]?.r)}`));
const [titles = [], ...rows] = toGrid(results.filter(({ paper }) => paper));
printTable(titles, rows);
