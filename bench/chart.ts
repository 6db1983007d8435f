import { duration, figure } from '../tools/report.ts';

export interface Panel {
  title: string;
  /** Milliseconds by contender. The first is the one that the others are compared with. */
  times: [name: string, ms: number][];
}

const [WIDTH, ROW, LABEL, BAR] = [420, 20, 150, 160];
const STYLE = `text{font:11px system-ui,sans-serif;fill:#24292f}.title{font-weight:600}rect{fill:#afb8c1}
.ours{fill:#0969da}.page{fill:#fff}@media(prefers-color-scheme:dark){text{fill:#e6edf3}rect{fill:#57606a}
.ours{fill:#4493f8}.page{fill:#0d1117}}`;

function drawPanel({ title, times }: Panel): string {
  const ours = times[0]?.[1] as number;
  const longest = Math.max(...times.map(([, ms]) => ms));
  const rows = times.map(([name, ms], i) => {
    const [y, length] = [ROW * (i + 2), Math.max(1, Math.round((BAR * ms) / longest))];
    const label = i === 0 ? duration(ms) : `${duration(ms)} (${figure(ms / ours)}×)`;
    return `<text x="${LABEL - 6}" y="${y}" text-anchor="end">${name}</text>
<rect ${i === 0 ? 'class="ours" ' : ''}x="${LABEL}" y="${y - 11}" width="${length}" height="14" rx="1"/>
<text x="${LABEL + length + 6}" y="${y}">${label}</text>`;
  });
  return `<text class="title" x="10" y="${ROW}">${title}</text>\n${rows.join('\n')}`;
}

/** Bars on a linear scale, as SVG. Each inner list is one column of panels. */
export function drawChart(columns: Panel[][]): string {
  const height = ROW * (2 + Math.max(...columns.flat().map(({ times }) => times.length)));
  const groups = columns.flatMap((panels, x) =>
    panels.map((panel, y) => `<g transform="translate(${x * WIDTH} ${y * height})">${drawPanel(panel)}</g>`),
  );
  const size = `${columns.length * WIDTH} ${height * Math.max(...columns.map((panels) => panels.length))}`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size}" role="img">
<title>Time per operation; shorter is better</title><style>${STYLE}</style>
<rect class="page" width="100%" height="100%"/>\n${groups.join('\n')}\n</svg>\n`;
}
