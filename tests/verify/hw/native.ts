// A core simulated as native code, by the system's C++ compiler, behind the package's own host.
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { execute } from '../../../tools/execute.ts';
import { modelDefines, verilate, verilatorHeaders } from '../../../tools/hw/verilate.ts';
import { kitFolder } from '../../../tools/toolchain/index.ts';
import { createCore } from '../../../ts/hw/core.ts';
import { Device } from '../../../ts/hw/device.ts';

const COMPILE = ['-std=c++17', '-O2', '-w', '-shared', '-fPIC', '-fvisibility=hidden', '-pthread'];

async function buildAddon({ top, parameters }, folder) {
  const model = { name: 'core', top, parameters, visible: [] };
  const headers = verilatorHeaders();
  const paths = [headers, `${headers}/vltstd`, `${kitFolder('simulation')}/include/node`, 'hw/sim'];
  const flags = [...COMPILE, ...modelDefines(model), ...paths.map((path) => `-I${path}`)];
  const sources = [await verilate(model, folder), 'tests/verify/hw/native.cpp'];
  await execute('c++', [...flags, ...sources, '-o', `${folder}/core.node`]);
  return createRequire(import.meta.url)(`${folder}/core.node`);
}

/** Like `loadCore`'s core, for any model, but with no signals and no `start`. */
export async function nativeCore(model, drivers) {
  const folder = mkdtempSync(`${tmpdir()}/codekem-native-`);
  const { port, advance, settle, tick } = await buildAddon(model, folder).finally(() =>
    rmSync(folder, { recursive: true }),
  );
  const simulation = {
    create(_name, _top, inputs) {
      for (const name of inputs) port(name).fill(0);
      return this;
    },
    port: (name) => ({ bytes: port(name) }),
    variable: (name) => ({ bytes: port(name) }),
    advance,
    settle,
    tick,
  };
  return createCore(new Device({ instantiate: () => simulation }, { ...model, signals: {} }), drivers);
}
