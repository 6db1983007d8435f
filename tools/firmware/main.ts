// Runs each set of the firmware in an emulator against the library, and prints what its calls cost.
//
//   npm run firmware [-- --json FILE] [SET...]
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { inParallel } from '../wasm/parallel.ts';
import { printReport, type Row } from './report.ts';
import { type FirmwareSet, sets } from './sets.ts';

const { values, positionals } = parseArgs({ options: { json: { type: 'string' } }, allowPositionals: true });
const names = sets.map(({ name }) => name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`The firmware has no set ${unknown}. It has ${names.join(', ')}.`);
  process.exit(2);
}
const chosen = sets.filter(({ name }) => positionals.length === 0 || positionals.includes(name));

const measured = new Map<FirmwareSet, Row[]>();
await inParallel(chosen, async (set) => {
  const rows = (await set.measure()).map((row) => ({ target: set.target, set: set.name, ...row }));
  measured.set(set, rows);
  console.error(`${set.name} on the ${set.target} agrees with the library, in both directions`);
});
const rows = chosen.flatMap((set) => measured.get(set) ?? []);

printReport(rows);
if (values.json !== undefined) {
  const fields = ['target', 'set', 'operation', 'cycles', 'ram', 'flash'];
  // npm runs scripts in the project's root, and says where it was started.
  writeFileSync(resolve(process.env.INIT_CWD ?? '', values.json), `${JSON.stringify(rows, fields, 2)}\n`);
}
