import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, test } from 'vitest';
import { cores } from '../../../tools/hw/models.ts';
import { placeAndRoute } from '../../../tools/hw/timing.ts';

const folder = mkdtempSync(`${tmpdir()}/codekem-pnr-`);
afterAll(() => rmSync(folder, { recursive: true }));

test('the smallest core routes to the clock rate and the path in its record', async () => {
  const name = 'mdpc-light-encoder';
  const { sources, ...recorded } = JSON.parse(readFileSync(`hw/timing/${name}.json`, 'utf8'));
  expect(await placeAndRoute(cores.get(name), folder)).toEqual(recorded);
  expect(recorded.routed).toBe(true);
  expect(recorded.criticalPath[0]).toMatch(/^[\d.]+ ns u_ram\.mem$/);

  // Its sweeps need a port to give what a cell held while it overwrites that cell.
  const { cells } = JSON.parse(readFileSync(`${folder}/netlist.json`, 'utf8')).modules.mdpc_light_encoder;
  const rams = Object.values(cells).filter(({ type }) => type === 'DP16KD');
  const modes = rams.flatMap(({ parameters }) => [parameters.WRITEMODE_A, parameters.WRITEMODE_B]);
  expect(modes).toEqual(Array(4).fill('READBEFOREWRITE'));
});
