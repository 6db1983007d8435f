// Places and routes the cores, reports their clock rates, and records them in hw/timing/.
//
//   npm run pnr                              every core, routed anew only where the RTL has changed
//   npm run pnr -- [--force] CORE...         those cores
//   npm run pnr -- --module TOP [P=V...]     any module alone, with no record
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { root } from './execute.ts';
import { cores } from './hw/models.ts';
import { type Design, parseParameters } from './hw/sources.ts';
import { placeAndRoute, type Timing, type TimingRecord, timingDigest } from './hw/timing.ts';

const { values, positionals } = parseArgs({
  options: { force: { type: 'boolean' }, module: { type: 'string' } },
  allowPositionals: true,
});

function route(name: string, design: Design): Promise<Timing> {
  console.error(`Placing and routing ${name} in build/pnr/${name} ...`);
  return placeAndRoute(design, `${root}/build/pnr/${name}`);
}

async function recorded(name: string): Promise<Timing> {
  const design = cores.get(name);
  if (design === undefined) throw new Error(`There is no core ${name}. Try: ${[...cores.keys()].join(', ')}`);
  const [path, sources] = [`hw/timing/${name}.json`, timingDigest(design)];
  const old = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as TimingRecord) : undefined;
  if (!values.force && old?.sources === sources) return old;
  const record = { ...(await route(name, design)), sources };
  mkdirSync('hw/timing', { recursive: true });
  writeFileSync(path, `${JSON.stringify(record, null, 2)}\n`);
  return record;
}

function print(name: string, { mhz, routed, device, criticalPath }: Timing): void {
  console.log(`${name}: ${mhz} MHz on an ${device}${routed ? '' : ', estimated after placement'}`);
  for (const step of criticalPath) console.log(`  ${step}`);
}

const top = values.module;
if (top !== undefined) print(top, await route(top, { top, parameters: parseParameters(positionals) }));
else
  for (const name of positionals.length > 0 ? positionals : cores.keys()) print(name, await recorded(name));
