import { createHash } from 'node:crypto';
import { createCore } from '../../ts/hw/core.ts';
import { loadDevice } from '../../ts/hw/load.ts';

/** An output in a form that compares quickly and prints briefly. */
export function digest(value) {
  if (value instanceof Uint8Array) {
    return `${value.length} bytes, ${createHash('sha256').update(value).digest('hex').slice(0, 24)}`;
  }
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, digest(field)]));
}

/** A core that powers up with junk in every register and memory, and the device behind it. */
export async function junkCore(name, size, seed = 1) {
  const [device, drivers] = await loadDevice(name, size, seed);
  return { core: createCore(device, drivers), device, drivers };
}

/** All that a run shows at its cursor. */
export const view = (core, run) => ({
  cycle: run.cycle,
  phase: run.phase,
  signals: Object.fromEntries(core.signals.map(({ name }) => [name, run.read(name).toString(16)])),
});
