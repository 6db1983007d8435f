// The chips, and how the pinned clang compiles for each.
import { readdirSync, readFileSync } from 'node:fs';
import { root } from '../execute.ts';

export const TARGET_FLAGS = {
  'cortex-m4': ['--target=thumbv7em-none-eabi', '-mcpu=cortex-m4', '-mfloat-abi=soft'],
  avr: ['--target=avr', '-mmcu=atmega1284p'],
};
export type Target = keyof typeof TARGET_FLAGS;

/** The flags of every build, by clang or GCC, for a chip or the host. */
export const LANGUAGE_FLAGS = [
  ...['-std=c11', '-ffreestanding', '-Ifirmware/include', '-Iwasm-src'],
  ...['-Wall', '-Wextra', '-Wshadow', '-Wvla', '-Werror'],
];

export const clangFlags = (target: Target): string[] => [
  '--no-default-config',
  '-Os',
  ...TARGET_FLAGS[target],
  ...LANGUAGE_FLAGS,
];

export function sharedSources(): string[] {
  const names = readdirSync(`${root}/firmware/src/shared`).filter((name) => /\.[cS]$/.test(name));
  return names.sort().map((name) => `firmware/src/shared/${name}`);
}

/** What firmware/CMakeLists.txt compiles for a set, relative to the root. */
export const sourcesOf = (set: string): string[] => [`firmware/src/${set}.c`, ...sharedSources()];

/** The size of a set's workspace, which its header states. */
export function workspaceOf(set: string): number {
  const header = readFileSync(`${root}/firmware/include/codekem/${set}.h`, 'utf8');
  return Number(header.match(/_WORKSPACE_BYTES (\d+)/)?.[1]);
}
