// What `encrypt` and `decrypt` share: from an input, through keys, to an output.
import type { Cipher } from '../age/cipher.ts';
import type { Chunks } from '../age/reader.ts';
import { fastestCipher } from './cipher.ts';
import type { Arguments } from './command.ts';
import { blame, UsageError } from './failure.ts';
import { refuseOverwrite } from './guards.ts';
import { inputName, openInput, readKeyFile } from './input.ts';
import { withMeter } from './meter.ts';
import { writeOutput } from './output.ts';
import { bytesOf } from './progress.ts';

export const OUTPUT_OPTION = {
  short: 'o',
  value: 'OUT',
  help: 'The file to write (default: standard output)',
};
export const INPUT_OPERAND = { value: 'IN', help: 'The file to read (default: standard input)' };

interface Transfer<Key> {
  keyFiles: readonly string[];
  parseKey(text: string): Key;
  convert(source: Chunks, keys: Key[], cipher: Cipher): Chunks;
  /** The mode of an output file that does not exist yet. */
  mode: number;
}

/** Whether the output would reach a terminal without the user having asked for that. */
export function defaultsToTerminal({ options }: Arguments): boolean {
  return !options.output && process.stdout.isTTY;
}

async function* counted(chunks: Chunks, count: (bytes: number) => void): Chunks {
  for await (const chunk of chunks) {
    count(chunk.length);
    yield chunk;
  }
}

export async function transfer<Key>(args: Arguments, { keyFiles, parseKey, convert, mode }: Transfer<Key>) {
  const inputPath = args.operand ?? '-';
  const outputPath = args.options.output?.[0] ?? '-';
  if ([inputPath, ...keyFiles].filter((path) => path === '-').length > 1) {
    throw new UsageError('standard input can supply only one thing: name a file for the key or the input');
  }
  await refuseOverwrite(outputPath, inputPath, keyFiles);
  const keys: Key[] = [];
  for (const path of keyFiles) keys.push(await readKeyFile(path, parseKey));

  async function* converted(source: Chunks): Chunks {
    try {
      yield* convert(source, keys, fastestCipher());
    } catch (error) {
      throw blame(inputName(inputPath), error);
    }
  }
  const input = await openInput(inputPath);
  const write = (source: Chunks) =>
    writeOutput(outputPath, mode, converted(source), input.size === undefined);
  const usesTerminal =
    (inputPath === '-' && process.stdin.isTTY) || (outputPath === '-' && process.stdout.isTTY);
  if (usesTerminal) return write(input.chunks);
  await withMeter(bytesOf(input.size), (count) => write(counted(input.chunks, count)));
}
