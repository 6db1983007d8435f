// What `encrypt` and `decrypt` share: from inputs, through keys, to outputs.
import { mkdirSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import type { Chunks } from '../age/reader.ts';
import type { Arguments, Command } from './command.ts';
import { about, blame, complain, Failure, quote, UsageError } from './failure.ts';
import { KeptFiles, refuseRereading } from './guards.ts';
import { inputName, withInput } from './input.ts';
import { withMeter } from './meter.ts';
import { checkNewName } from './names.ts';
import { flushFolder } from './new-files.ts';
import { writeOutput } from './output.ts';
import { bytesOf } from './progress.ts';

export const OUTPUT_OPTIONS: Command['options'] = {
  output: { short: 'o', value: 'OUT', help: 'The file to write (default: standard output)' },
  'out-dir': { value: 'DIR', help: 'Write a file for each input into this folder, adding or dropping .age' },
};
export const INPUT_OPERAND: Command['operand'] = {
  value: 'IN',
  help: 'The file to read (default: standard input), or several with --out-dir',
  repeats: true,
};

type Convert = (source: Chunks) => Chunks;

interface Transfer {
  /** All that `load` reads. */
  keyFiles: readonly string[];
  /** Reads the keys, once for all files. */
  load(): Promise<Convert>;
  /** The name of an input's output under --out-dir. */
  rename(name: string): string;
  /** The mode of an output file that does not exist yet. */
  mode: number;
}

/** Whether the output would reach a terminal without the user having asked for that. */
export function defaultsToTerminal({ options }: Arguments): boolean {
  return !options.output && !options['out-dir'] && process.stdout.isTTY;
}

async function* counted(chunks: Chunks, count: (bytes: number) => void): Chunks {
  for await (const chunk of chunks) {
    count(chunk.length);
    yield chunk;
  }
}

function transferOne(from: string, to: string, convert: Convert, mode: number): Promise<void> {
  async function* converted(source: Chunks): Chunks {
    try {
      yield* convert(source);
    } catch (error) {
      throw blame(inputName(from), error);
    }
  }
  return withInput(from, ({ chunks, size }) => {
    const write = (source: Chunks) => writeOutput(to, mode, converted(source), size === undefined);
    const usesTerminal = (from === '-' && process.stdin.isTTY) || (to === '-' && process.stdout.isTTY);
    return usesTerminal ? write(chunks) : withMeter(bytesOf(size), (count) => write(counted(chunks, count)));
  });
}

function checkBatch({ options, operands }: Arguments): void {
  if (options.output) throw new UsageError('give -o for one file or --out-dir for several, but not both');
  if (operands.length === 0 || operands.includes('-')) {
    throw new UsageError(
      '--out-dir names each output after its input, so it needs files, not standard input',
    );
  }
  const byName = new Map<string, string>();
  for (const path of operands) {
    const other = byName.get(basename(path));
    if (other !== undefined) {
      throw new UsageError(
        `${quote(other)} and ${quote(path)} have one name, so one output would replace the other`,
      );
    }
    byName.set(basename(path), path);
  }
}

function makeFolder(folder: string): void {
  checkNewName(folder);
  const first = mkdirSync(folder, { recursive: true });
  if (first === undefined) return;
  for (let made = resolve(folder); made.length >= resolve(first).length; made = dirname(made)) {
    flushFolder(dirname(made));
  }
}

export async function transfer(args: Arguments, { keyFiles, load, rename, mode }: Transfer): Promise<void> {
  const { options, operands } = args;
  const [folder, output = '-'] = [options['out-dir']?.[0], options.output?.[0]];
  if (folder !== undefined) checkBatch(args);
  else if (operands[1] !== undefined) {
    throw new UsageError(`${quote(operands[1])} is an argument too many; several files need --out-dir`);
  }
  const inputs = operands.length > 0 ? operands : ['-'];
  refuseRereading([...inputs, ...keyFiles]);
  const kept = new KeptFiles();
  kept.add('the key file', ...keyFiles);
  kept.add(inputs.length > 1 ? 'an input' : 'the input', ...inputs);
  if (folder === undefined) {
    kept.refuse(output);
    return transferOne(inputs[0] as string, output, await load(), mode);
  }

  const convert = await load();
  await about(quote(folder), () => makeFolder(folder));
  let failures = 0;
  for (const from of inputs) {
    try {
      const to = `${folder}${folder.endsWith(sep) ? '' : sep}${await about(quote(from), () => rename(basename(from)))}`;
      kept.refuse(to);
      await transferOne(from, to, convert, mode);
      // Where names ignore case, two that differ may still be one file.
      kept.add('an earlier output', to);
    } catch (error) {
      complain('codekem', error);
      failures++;
    }
  }
  if (failures > 0) throw new Failure(`${failures} of ${inputs.length} files failed`);
}
