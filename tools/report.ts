/** Three significant digits. */
export function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });
}

export function duration(ms: number): string {
  if (ms < 1) return `${figure(ms * 1000)} µs`;
  return ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`;
}

/** Prints a Markdown table. The first column is aligned left, the others right. */
export function printTable(header: string[], rows: string[][]): void {
  const widths = header.map((_, i) => Math.max(3, ...[header, ...rows].map((row) => row[i]?.length ?? 0)));
  const rule = widths.map((width, i) => '-'.repeat(width - 1) + (i === 0 ? '-' : ':'));
  for (const row of [header, rule, ...rows]) {
    const cells = widths.map((width, i) => (row[i] ?? '')[i === 0 ? 'padEnd' : 'padStart'](width));
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log();
}
