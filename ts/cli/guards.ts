// What a run refuses to read twice, or to write to.
import type { BigIntStats } from 'node:fs';
import type { Chunks } from '../age/reader.ts';
import { Failure, UsageError } from './failure.ts';
import { inputName } from './input.ts';
import { descriptorOf, idOf, isStored, statOf } from './names.ts';
import { outputName } from './output.ts';
import { STDIN, STDOUT } from './standard-streams.ts';

/** What is wrong with a name is reported when its file is opened. */
function statIfAny(path: string, standard: number): BigIntStats | undefined {
  try {
    return statOf(path, standard);
  } catch {
    return undefined;
  }
}

/** A pipe or an open descriptor gives its bytes once, and would be empty for its second reader. */
export function refuseRereading(paths: readonly string[]): void {
  const seen = new Set<string>();
  for (const path of paths) {
    const stats = statIfAny(path, STDIN);
    if (!stats || stats.isDirectory() || (isStored(stats) && descriptorOf(path, STDIN) === undefined))
      continue;
    if (seen.has(idOf(stats))) {
      throw new UsageError(
        `${inputName(path)} can supply only one thing: name a file for the key or the input`,
      );
    }
    seen.add(idOf(stats));
  }
}

/** The files that a run needs, or has made, and so must not write over under any name. */
export class KeptFiles {
  readonly #roles = new Map<string, string>();

  add(role: string, ...paths: string[]): void {
    for (const path of paths) {
      const stats = statIfAny(path, STDIN);
      if (stats && isStored(stats)) this.#roles.set(idOf(stats), `${role}, ${inputName(path)}`);
    }
  }

  refuse(output: string): void {
    const stats = statIfAny(output, STDOUT);
    const role = stats && this.#roles.get(idOf(stats));
    if (!role) return;
    const emptied = output === '-' && stats.size === 0n ? ', which the shell may have emptied already' : '';
    throw new Failure(`${outputName(output)} is the same file as ${role}${emptied}; write to another`);
  }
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
