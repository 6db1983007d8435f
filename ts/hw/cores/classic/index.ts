import code from '#wasm/hw-classic';
import toyCode from '#wasm/mceliece1284';
import { classicMcEliece } from '../../../api/classic/scheme.ts';
import { mceliece348864pc } from '../../../api/classic/sets.ts';
import { KemInstance } from '../../../runtime/kem-instance.ts';
import { WasmModule } from '../../../runtime/module.ts';
import type { Family } from '../../design.ts';
import { classicDrivers } from './drivers.ts';
import { models, TOY_CODE } from './models.ts';

const kems = {
  full: mceliece348864pc,
  toy: classicMcEliece(new WasmModule('mceliece1284', toyCode, KemInstance), 'pc', TOY_CODE),
};

export const family: Family = {
  code,
  models,
  drivers: ({ size, parameters }) => classicDrivers(kems[size], parameters),
};
