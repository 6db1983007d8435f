// The table of simulated models, gathered from ts/hw/cores/. Each family becomes prebuilt/hw-FAMILY.wasm.
import { existsSync, readdirSync } from 'node:fs';
import type { Model } from '../../ts/hw/design.ts';

const folder = new URL('../../ts/hw/cores/', import.meta.url);
const names = readdirSync(folder).filter((name) => existsSync(new URL(`${name}/models.ts`, folder)));

export const families: { name: string; models: readonly Model[] }[] = await Promise.all(
  names.map(async (name) => ({ name, models: (await import(`${folder}${name}/models.ts`)).models })),
);

export const models = families.flatMap((family) => family.models);

/** Each core at full size, by its name. */
export const cores = new Map(
  models.filter(({ size }) => size === 'full').map((model) => [model.core, model]),
);
