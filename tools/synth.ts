// Reports FPGA resources, and records them in hw/area/.
//
//   npm run synth                              every record, synthesised anew only where the RTL has changed
//   npm run synth -- [--force] NAME...         those cores or recorded blocks
//   npm run synth -- --module TOP [P=V...]     any module; --record NAME keeps it as a block
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { type AreaRecord, areaDigest, synthesize } from './hw/area.ts';
import { cores } from './hw/models.ts';
import { type Design, parseParameters } from './hw/sources.ts';

const { values, positionals } = parseArgs({
  options: { force: { type: 'boolean' }, module: { type: 'string' }, record: { type: 'string' } },
  allowPositionals: true,
});

mkdirSync('hw/area', { recursive: true });
const pathOf = (name: string) => `hw/area/${name}.json`;
const recorded = (name: string) =>
  existsSync(pathOf(name)) ? (JSON.parse(readFileSync(pathOf(name), 'utf8')) as AreaRecord) : undefined;

async function measure(name: string | undefined, { top, parameters }: Design): Promise<object> {
  const sources = areaDigest({ top, parameters });
  let record = name === undefined ? undefined : recorded(name);
  if (values.force || record?.sources !== sources) {
    console.error(`Synthesising ${name ?? top} ...`);
    record = { top, parameters, ...(await synthesize({ top, parameters })), sources };
    if (name !== undefined) writeFileSync(pathOf(name), `${JSON.stringify(record, null, 2)}\n`);
  }
  const { luts, lutRams, shiftRegisters, flipFlops, blockRams, dsps } = record;
  const paper = cores.get(name ?? '')?.paper;
  return {
    luts,
    ...(paper && { paperLuts: paper.luts }),
    lutRams,
    shiftRegisters,
    flipFlops,
    blockRams,
    dsps,
  };
}

const rows: Record<string, object> = {};
if (values.module !== undefined) {
  const parameters = parseParameters(positionals);
  rows[values.module] = await measure(values.record, { top: values.module, parameters });
} else {
  const all = new Set([...cores.keys(), ...readdirSync('hw/area').map((file) => basename(file, '.json'))]);
  for (const name of positionals.length > 0 ? positionals : all) {
    const design = cores.get(name) ?? recorded(name);
    if (design === undefined) throw new Error(`There is no core or recorded block ${name}`);
    rows[name] = await measure(name, design);
  }
}
console.table(rows);
console.log('Yosys synth_xilinx for the 7 series, before place and route. Block RAMs are of 36 kbit.');
