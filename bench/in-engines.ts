import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { launch } from '../tools/browsers.ts';
import { root } from '../tools/execute.ts';
import { duration, figure, printTable } from '../tools/report.ts';
import { inPage } from './engines.ts';
import type { Row } from './paired.ts';

/** Runs `contents`, a module whose `race` gives rows, in Node and in Chromium, or in the one that `filters` name. */
export async function raceInEngines(
  contents: string,
  names: [string, string],
  filters: string[],
): Promise<void> {
  const settings = { stdin: { contents, resolveDir: root }, bundle: true, write: false } as const;
  const engines: Record<string, () => Promise<Row[]>> = {
    async node() {
      const folder = mkdtempSync(join(tmpdir(), 'codekem-bench-'));
      const [{ text = '' } = {}] = buildSync({ ...settings, platform: 'node', format: 'esm' }).outputFiles;
      writeFileSync(join(folder, 'race.mjs'), text);
      const { race } = await import(`${pathToFileURL(folder)}/race.mjs`);
      rmSync(folder, { recursive: true });
      return race();
    },
    async chromium() {
      const [{ text = '' } = {}] = buildSync({ ...settings, globalName: 'bench' }).outputFiles;
      return inPage(await launch('chromium'), text, (page) => page.evaluate<Row[]>('bench.race()'));
    },
  };
  const chosen = Object.entries(engines).filter(([engine]) => filters.includes(engine));
  for (const [engine, race] of chosen.length > 0 ? chosen : Object.entries(engines)) {
    const rows = (await race()).map(([title, first, second, ratio]) => [
      title,
      duration(first),
      `${duration(second)} (${figure(ratio)}×)`,
    ]);
    printTable([engine, ...names], rows);
  }
}
