// What a run refuses to write to.
import { accessSync, constants } from 'node:fs';
import type { Chunks } from '../age/reader.ts';
import { about, Failure } from './failure.ts';
import { heldKey } from './held-key.ts';
import { inputName, withReader } from './input.ts';
import { isSameFile, outputName, statOf } from './output.ts';
import { STDIN, STDOUT } from './standard-streams.ts';

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** Refuses an output that is one of the files to be read, or that holds any key. */
export async function refuseOverwrite(output: string, input: string, keyFiles: readonly string[]) {
  const name = outputName(output);
  const target = await about(name, () => statOf(output, STDOUT));
  for (const path of [input, ...keyFiles]) {
    if (!isSameFile(target, await about(inputName(path), () => statOf(path, STDIN)))) continue;
    const role = path === input ? 'the input' : 'the key file';
    const emptied = output === '-' && target?.size === 0n ? ', which the shell may have emptied already' : '';
    throw new Failure(`${name} is the same file as ${role}, ${inputName(path)}${emptied}; write to another`);
  }
  if (output === '-' || !target?.isFile() || !isReadable(output)) return;
  const key = await withReader(output, heldKey);
  if (key) throw new Failure(`${name} holds ${key}, and keys are never overwritten`);
}

export function binaryRefusal(): Failure {
  return new Failure('binary output would garble the terminal; name a file with -o, or force it with -o -');
}

/** Passes on UTF-8 text, and stops before anything that a terminal would obey. */
export async function* textOnly(chunks: Chunks): Chunks {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    if (/[^\P{Cc}\t\n\r]|\ufffd/u.test(decoder.decode(chunk, { stream: true }))) throw binaryRefusal();
    yield chunk;
  }
}
