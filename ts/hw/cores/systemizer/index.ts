import code from '#wasm/hw-systemizer';
import type { Family } from '../../design.ts';
import { systemizeDriver } from './driver.ts';
import { models } from './models.ts';

export const family: Family = { code, models, drivers: (model) => ({ systemize: systemizeDriver(model) }) };
