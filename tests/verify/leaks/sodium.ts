import { readFileSync } from 'node:fs';
import { toolsFolder } from '../../../tools/toolchain/index.ts';
import { compileSodium, sodiumModules } from '../../../tools/wasm/libsodium.ts';
import { describeLeaks, Follower, intercept } from './follow.ts';

/** What taint finds while `use` works with one of libsodium's modules: a line for each instruction. */
export async function sodiumLeaks(module, publicBuffers, use) {
  const follower = new Follower(readFileSync(`prebuilt/${module.name}.wasm`), publicBuffers);
  const instance = module.instantiate();
  const found = new Map();
  intercept(instance, (plain, name, args) => {
    follower.beginOperation();
    const { result, leaks } = follower.call(plain, name, ...args);
    for (const leak of leaks) found.set(`${name} ${leak.kind} ${leak.site}`, { call: name, ...leak });
    return result;
  });
  use(instance);

  const named = `${toolsFolder}/builds/${module.name}-named.wasm`;
  const spec = sodiumModules.find(({ name }) => name === module.name);
  await compileSodium(spec, 'named', named);
  return describeLeaks([...found.values()], readFileSync(named)).sort();
}
