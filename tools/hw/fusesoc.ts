// The FuseSoC descriptions. Each folder of hw/rtl is a library, so cores that share a file can share a design.
import { basename, dirname } from 'node:path';
import type { Model } from '../../ts/hw/design.ts';
import { cores } from './models.ts';
import { allSources, sourcesOf } from './sources.ts';
import { wrapped } from './wrapped.ts';

const HEADER = 'CAPI=2:\n# Written by `npm run export -- --fusesoc`.';

const libraryOf = (folder: string): string => `codekem:rtl:${basename(folder)}`;

function describeFolder(folder: string): string {
  const names = allSources()
    .filter((file) => dirname(file) === folder)
    .map((file) => basename(file));
  const packagesFirst = new Set([...names.filter((name) => name.endsWith('_pkg.sv')), ...names]);
  const entry = (name: string) => (name.endsWith('.svh') ? `${name}: {is_include_file: true}` : name);
  return `${HEADER}
name: ${libraryOf(folder)}
description: The files of ${folder}
filesets:
  rtl:
    file_type: systemVerilogSource
    files:
${Array.from(packagesFirst, (name) => `      - ${entry(name)}`).join('\n')}
targets:
  default:
    filesets: [rtl]
`;
}

function describeCore(model: Model): string {
  const { core, top, parameters } = model;
  const wrapper = wrapped(model).top;
  const libraries = new Set(sourcesOf(wrapper).map((file) => libraryOf(dirname(file))));
  const declare = ([name, value]: [string, number]) =>
    `  ${name}: {datatype: int, paramtype: vlogparam, default: ${value}}`;
  return `${HEADER}
name: codekem:cores:${core}
description: The module ${top}, or ${wrapper} on AXI4-Lite, with the parameters below
filesets:
  rtl:
    depend: [${[...libraries].sort().join(', ')}]
parameters:
${Object.entries(parameters).map(declare).join('\n')}
targets:
  default:
    filesets: [rtl]
  lint: &lint
    filesets: [rtl]
    toplevel: ${top}
    parameters: [${Object.keys(parameters).join(', ')}]
    flow: lint
    flow_options: {tool: verilator, verilator_options: [-Wall]}
  lint_axil:
    <<: *lint
    toplevel: ${wrapper}
`;
}

/** The text of each description, by its path. */
export function descriptions(): Map<string, string> {
  const folders = allSources()
    .filter((file) => file.startsWith('hw/rtl/'))
    .map((file) => dirname(file));
  const texts = new Map<string, string>();
  for (const folder of new Set(folders))
    texts.set(`${folder}/${basename(folder)}.core`, describeFolder(folder));
  for (const [name, model] of cores) texts.set(`hw/fusesoc/${name}.core`, describeCore(model));
  return texts;
}
