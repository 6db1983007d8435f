// The chips, and how the pinned clang compiles for each.
import { readdirSync } from 'node:fs';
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
  ...TARGET_FLAGS[target],
  ...LANGUAGE_FLAGS,
];

/** What firmware/CMakeLists.txt compiles for a set, relative to the root. */
export function sourcesOf(set: string): string[] {
  const shared = readdirSync(`${root}/firmware/src/shared`).filter((name) => /\.[cS]$/.test(name));
  return [`firmware/src/${set}.c`, ...shared.sort().map((name) => `firmware/src/shared/${name}`)];
}
