import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { toolsFolder } from '../tools/toolchain/index.ts';
import type { Contender } from './harness.ts';

export interface NativePeers {
  /** `request` goes to the program with a number of calls after it, and it answers with milliseconds. */
  contender(name: string, request: string): Contender;
  stop(): void;
}

/** Builds the crate bench/native/FOLDER, whose package is named bench-FOLDER, and keeps it running. */
export function startNative(folder: string): NativePeers {
  const target = `${toolsFolder}/cargo`;
  const manifest = `bench/native/${folder}/Cargo.toml`;
  try {
    // lib-q-hqc asks for Rust 1.96, but builds with 1.95.
    const flags = ['--release', '--quiet', '--ignore-rust-version'];
    const args = ['build', ...flags, '--manifest-path', manifest, '--target-dir', target];
    execFileSync('cargo', args, { stdio: 'inherit' });
  } catch (cause) {
    throw new Error('The native peers need Rust (see rustup.rs) and a C compiler.', { cause });
  }
  const child = spawn(`${target}/release/bench-${folder}`, { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    contender: (name, request) => ({
      name,
      async time(calls) {
        child.stdin.write(`${request} ${calls}\n`);
        const { value, done } = await answers.next();
        if (done) throw new Error(`bench-${folder} stopped at: ${request}`);
        return Number(value);
      },
    }),
    stop: () => child.stdin.end(),
  };
}
