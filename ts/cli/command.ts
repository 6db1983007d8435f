// What a subcommand declares, and the parsing and help that follow from it.
import { parseArgs } from 'node:util';
import { suggest } from '../support/suggest.ts';
import { quote, UsageError } from './failure.ts';

export interface Option {
  short?: string;
  /** The value's placeholder in the help. Without it, the option is a switch, and its value is empty. */
  value?: string;
  help: string;
  isRequired?: boolean;
  repeats?: boolean;
}

export interface Arguments {
  /** The values of each option that was given, under its long name. */
  options: Partial<Record<string, [string, ...string[]]>>;
  /** The first of `operands`. */
  operand: string | undefined;
  operands: string[];
}

export interface Command {
  name: string;
  summary: string;
  options: Record<string, Option>;
  operand?: { value: string; help: string; isRequired?: boolean; repeats?: boolean };
  run(args: Arguments): Promise<void>;
}

/** Takes 1000, 1_000 and 1e3. */
export function toWhole(text: string, flag: string): number {
  if (/^\d+(_\d+)*(e\d+)?$/.test(text)) return Number(text.replaceAll('_', ''));
  throw new UsageError(`--${flag} needs whole numbers, got ${quote(text)}`);
}

export type Row = readonly [string, string];

/** Two aligned columns. */
export function table(rows: readonly Row[], indent = ''): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `${indent}${left.padEnd(width)}  ${right}\n`).join('');
}

/** A line for each row, with the first column aligned to the left and the figures after it to the right. */
export function alignFigures(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, j) =>
    rows.reduce((most, row) => Math.max(most, row[j]?.length ?? 0), 0),
  );
  const align = (cell: string, j: number) => cell[j === 0 ? 'padEnd' : 'padStart'](widths[j] ?? 0);
  return rows.map((row) => row.map(align).join('  ').trimEnd());
}

function synopsis(name: string, { short, value }: Option): string {
  return `${short ? `-${short}` : `--${name}`} ${value ?? ''}`.trimEnd();
}

export function usageOf({ name, options, operand }: Command): string {
  const optional = (text: string, isRequired?: boolean) => (isRequired ? text : `[${text}]`);
  const parts = Object.entries(options).map(([long, option]) =>
    optional(synopsis(long, option), option.isRequired),
  );
  if (operand) parts.push(optional(operand.value, operand.isRequired));
  return ['codekem', name, ...parts].join(' ');
}

export function helpOf(command: Command): string {
  const rows = Object.entries(command.options).map(
    ([name, { short, value, help }]): Row => [
      `${short ? `-${short},` : '   '} --${name} ${value ?? ''}`,
      help,
    ],
  );
  if (command.operand) rows.push([`    ${command.operand.value}`, command.operand.help]);
  return `${command.summary}.\n\nUsage: ${usageOf(command)}\n\n${table(rows, '  ')}`;
}

export const misuse = (command: Command, cause: string) =>
  new UsageError(`${cause}; usage: ${usageOf(command)}`);

/** Gives null if the arguments ask for help. */
export function parseArguments(command: Command, args: string[]): Arguments | null {
  const declared = new Map(Object.entries(command.options));
  const config = Object.fromEntries(
    Array.from(declared, ([name, { short, value }]) => [
      name,
      { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  );
  // Strict parsing would throw messages of several lines that quote arguments as they are.
  const { tokens, positionals } = parseArgs({ args, options: config, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === 'option');
  if (given.some(({ rawName }) => rawName === '--help' || rawName === '-h')) return null;

  const options: Arguments['options'] = {};
  for (const { name, rawName, value = '', inlineValue } of given) {
    const option = declared.get(name);
    if (!option) {
      const choices = [...declared.keys(), 'help'].map((known) => `--${known}`);
      throw new UsageError(`${command.name} has no option ${quote(rawName)}; ${suggest(rawName, choices)}`);
    }
    if (!option.value && inlineValue) throw misuse(command, `${rawName} takes no value`);
    if (option.value && (!value || (!inlineValue && /^-./.test(value))))
      throw misuse(command, `${rawName} needs a value`);
    const earlier = options[name];
    if (earlier && !option.repeats) throw misuse(command, `${rawName} can be given only once`);
    options[name] = earlier ? [...earlier, value] : [value];
  }
  for (const [name, option] of declared) {
    if (option.isRequired && !options[name]) throw misuse(command, `${synopsis(name, option)} is missing`);
  }

  const extra = command.operand?.repeats ? undefined : positionals[command.operand ? 1 : 0];
  if (extra !== undefined) throw misuse(command, `${quote(extra)} is an argument too many`);
  const [operand] = positionals;
  if (command.operand?.isRequired && operand === undefined)
    throw misuse(command, `${command.operand.value} is missing`);
  return { options, operand, operands: positionals };
}
