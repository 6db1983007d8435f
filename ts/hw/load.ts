import { WasmModule } from '../runtime/module.ts';
import { Simulation } from '../runtime/simulation.ts';
import { CATALOG } from './catalog.ts';
import { toChoice } from './checks.ts';
import type { Drivers, Family, Model } from './design.ts';
import { Device } from './device.ts';
import type { Size } from './types.ts';

/** The names that `loadCore` takes. */
export const coreNames: readonly string[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ CATALOG.flatMap(({ cores }) => cores),
);

const modules = /* @__PURE__ */ new Map<Family, WasmModule<Simulation>>();

/** A new device, and the host's side of its operations. `junkSeed` is as in `Simulation.create`. */
export async function loadDevice(name: string, size: Size, junkSeed = 0): Promise<[Device, Drivers]> {
  toChoice(name, coreNames, 'core');
  const { family } = await (CATALOG.find(({ cores }) => cores.includes(name)) as (typeof CATALOG)[0]).load();
  const module = modules.get(family) ?? new WasmModule(name, family.code, Simulation);
  modules.set(family, module);
  const model = family.models.find((known) => known.core === name && known.size === size) as Model;
  return [new Device(module, model, junkSeed), family.drivers(model)];
}
