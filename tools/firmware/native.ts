// The firmware's C as a native program, where the sanitizers can watch it.
import { cachedBuild } from '../wasm/compile.ts';
import { connect, type Device } from './device.ts';
import { LANGUAGE_FLAGS, sourcesOf } from './targets.ts';

const SANITIZERS = ['-O1', '-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

export async function onHost(set: string, sources = sourcesOf(set)): Promise<Device> {
  const flags = [...LANGUAGE_FLAGS, '-fhosted', ...SANITIZERS, '-rdynamic', '-ldl'];
  const call = connect(await cachedBuild([...flags, 'tools/firmware/host.c', ...sources]));
  return { call: (verb, ...args) => call(`codekem_${set}_${verb}`, args) };
}
