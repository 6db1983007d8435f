import { includeValgrind } from '../../../tools/toolchain/index.ts';
import { cachedBuild, cFiles, languageFlags } from '../../../tools/wasm/compile.ts';

export const SANITIZERS = ['-O1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

/** The path of a native program: a module's C, and a file of this folder. */
export function build(spec, program, flags) {
  const simd = process.arch === 'x64' ? ['-msse4.2', '-mpopcnt'] : [];
  const sources = [...cFiles(spec), `tests/verify/native/${program}`];
  return cachedBuild([...languageFlags(spec), ...simd, ...flags, '-gdwarf-4', includeValgrind(), ...sources]);
}
