// Calls a set's C functions in another process, which is an emulator or a native build. See request.h.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { root } from '../execute.ts';

/** What the read callback reads. It fails past the end, and at the read whose number, from 0, is `failsAt`. */
export interface Memory {
  memory: Uint8Array;
  failsAt?: number;
}

/** A size, a buffer, the bytes that the random callback gives before it fails, a workspace's size, or a memory. */
export type Argument = number | Uint8Array | { random: Uint8Array } | { workspace: number } | Memory;

export interface Result {
  /** `OK`, or an error as the library names it, such as `ERR_PUBLIC_KEY`. */
  status: string;
  /** Each buffer after the call, in the order of the arguments. The caller's own are not changed. */
  buffers: Uint8Array<ArrayBuffer>[];
  /** The lengths that the random callback was asked for. */
  draws: number[];
}

export interface Device<Outcome extends Result = Result> {
  /** Calls codekem_SET_VERB. Throws if that leaves anything in the workspace. */
  call(verb: string, ...args: Argument[]): Promise<Outcome>;
}

/** A buffer for a result. It is full of junk, as a caller's may be. */
export const output = (length: number): Uint8Array => new Uint8Array(length).fill(0xa5);

const common = readFileSync(`${root}/firmware/include/codekem/common.h`, 'utf8');
export const STATUSES = new Map(
  [...common.matchAll(/CODEKEM_(\w+) = (-?\d+)/g)].map(([, name, n]) => [Number(n), name]),
);

const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);

function encode(arg: Argument): Uint8Array[] {
  if (typeof arg === 'number') return [words(0, arg)];
  if (arg instanceof Uint8Array) return [words(1, arg.length), arg];
  if ('workspace' in arg) return [words(2, arg.workspace), output(arg.workspace)];
  if ('memory' in arg) return [words(4, 4 + arg.memory.length, arg.failsAt ?? -1), arg.memory];
  return [words(3, arg.random.length), arg.random];
}

/** Makes a call. `More` is what the program adds to its answer. */
export type Connection<More> = (name: string, args: Argument[], watch?: boolean) => Promise<Result & More>;

/** Starts the program, which ends when this process does, and keeps it waiting only during a call. */
export function connect<More>(program: string, preamble: Uint8Array = new Uint8Array()): Connection<More> {
  const child = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const pipe = child.stdout as Socket;
  let pending = 0;
  for (const handle of [child, pipe]) handle.unref();
  child.stdin.write(preamble);

  return async (name, args, watch = false) => {
    const head = [Buffer.from(name.padEnd(64, '\0')), words(Number(watch), args.length)];
    child.stdin.write(Buffer.concat([...head, ...args.flatMap(encode)]));
    if (pending++ === 0) pipe.ref();
    const { value = '' } = await answers.next();
    if (--pending === 0) pipe.unref();
    if (!value.endsWith('}')) throw new Error(`The call of ${name} crashed, for the reason printed above`);

    const answer: { status: number; after: string[]; draws: string } & More = JSON.parse(value);
    const after = (wanted: (arg: Argument) => boolean): Uint8Array<ArrayBuffer>[] =>
      args.flatMap((arg, i) =>
        wanted(arg) ? [new Uint8Array(Buffer.from(answer.after[i] ?? '', 'hex'))] : [],
      );
    if (after((arg) => typeof arg === 'object' && 'workspace' in arg).some((bytes) => bytes.some(Boolean)))
      throw new Error(`The call of ${name} did not wipe its workspace`);
    return {
      ...answer,
      status: STATUSES.get(answer.status) ?? String(answer.status),
      buffers: after((arg) => arg instanceof Uint8Array),
      draws: answer.draws.split(' ').slice(0, -1).map(Number),
    };
  };
}
