// Hands the cores to other people's tools.
//
//   npm run export -- CORE [--axil] [--toy] [P=V...]    one file of plain Verilog, in build/verilog/
//   npm run export -- --fusesoc                         rewrites the FuseSoC descriptions
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { descriptions } from './hw/fusesoc.ts';
import { cores, models } from './hw/models.ts';
import { parseParameters } from './hw/sources.ts';
import { toVerilog } from './hw/verilog.ts';
import { wrapped } from './hw/wrapped.ts';

const { values, positionals } = parseArgs({
  options: { axil: { type: 'boolean' }, toy: { type: 'boolean' }, fusesoc: { type: 'boolean' } },
  allowPositionals: true,
});

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  console.log(path);
}

async function exportCore([core, ...settings]: string[]): Promise<void> {
  const model = models.find((known) => known.core === core && known.size === (values.toy ? 'toy' : 'full'));
  if (model === undefined) throw new Error(`Name one of the cores: ${[...cores.keys()].join(', ')}`);
  const names = Object.keys(model.parameters);
  const wrong = settings.find((setting) => !new RegExp(`^(${names.join('|')})=\\d+$`).test(setting));
  if (wrong !== undefined) throw new Error(`${wrong} is not NAME=NUMBER for one of ${names.join(', ')}`);

  const design = { top: model.top, parameters: { ...model.parameters, ...parseParameters(settings) } };
  const parts = [model.core, values.toy && 'toy', ...settings, values.axil && 'axil'];
  const name = parts.filter(Boolean).join('_').replaceAll('-', '_').replaceAll('=', '');
  write(`build/verilog/${name}.v`, await toVerilog(values.axil ? wrapped(design) : design, name));
}

if (values.fusesoc) for (const [path, text] of descriptions()) write(path, text);
if (!values.fusesoc || positionals.length > 0) await exportCore(positionals);
