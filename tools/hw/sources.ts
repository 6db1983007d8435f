// Finds a module's files. Each module, package and header in hw/ is in a file of its own name.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { root } from '../execute.ts';

export const readSource = (file: string): string => readFileSync(`${root}/${file}`, 'utf8');
export const withoutComments = (text: string): string => text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '');

/** Every SystemVerilog file, relative to the root. */
export function allSources(): string[] {
  const below = (folder: string) =>
    readdirSync(`${root}/${folder}`, { recursive: true, encoding: 'utf8' }).map(
      (name) => `${folder}/${name}`,
    );
  return [...below('hw/rtl'), ...below('hw/sim')].filter((file) => /\.svh?$/.test(file)).sort();
}

/** An instance, an import or an include. */
const REFERENCE = /\b(\w+)(?=\s*#\s*\(|\s+u_\w+|::|\.svh")/g;

/** The files of `top` and of all that it uses, each after those that it needs. */
export function sourcesOf(top: string): string[] {
  const files = new Map(allSources().map((file) => [parse(file).name, file]));
  if (!files.has(top)) throw new Error(`There is no file ${top}.sv in hw/rtl or hw/sim`);
  const ordered: string[] = [];
  const visit = (name: string): void => {
    const file = files.get(name);
    if (file === undefined) return;
    files.delete(name);
    for (const [used] of withoutComments(readSource(file)).matchAll(REFERENCE)) visit(used);
    ordered.push(file);
  };
  visit(top);
  return ordered;
}

export interface Design {
  top: string;
  parameters: Readonly<Record<string, number>>;
}

/** How Verilator and Yosys's `read_slang` are both told of a design, but for its top. */
export function designArguments({ top, parameters }: Design): string[] {
  const files = sourcesOf(top);
  const folders = new Set(files.filter((file) => file.endsWith('.svh')).map((file) => parse(file).dir));
  return [
    ...Array.from(folders, (folder) => `-I${folder}`),
    ...Object.entries(parameters).map(([name, value]) => `-G${name}=${value}`),
    ...files.filter((file) => file.endsWith('.sv')),
  ];
}

/** The Yosys command that reads a design. */
export const readDesign = (design: Design): string =>
  `read_slang --unroll-limit=1000000 --top ${design.top} ${designArguments(design).join(' ')}`;

/** From a command line's NAME=VALUE. */
export const parseParameters = (pairs: string[]): Design['parameters'] =>
  Object.fromEntries(pairs.map((pair) => [pair.split('=')[0], Number(pair.split('=')[1])]));

/** Of a design and a flow's settings. Comments and layout do not count, since a flow can take minutes. */
export function codeDigest(design: Design, settings: unknown[]): string {
  const code = sourcesOf(design.top).map((file) => withoutComments(readSource(file)).replace(/\s+/g, ''));
  return createHash('sha256')
    .update(JSON.stringify([...settings, code]))
    .digest('hex');
}
