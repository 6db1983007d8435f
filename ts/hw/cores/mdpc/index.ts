import code from '#wasm/hw-mdpc';
import toyCode from '#wasm/mdpc131';
import { mdpcMcEliece } from '../../../api/mdpc/paper.ts';
import { mdpcMcEliece4801 } from '../../../api/mdpc/sets.ts';
import { KemInstance } from '../../../runtime/kem-instance.ts';
import { WasmModule } from '../../../runtime/module.ts';
import type { Family } from '../../design.ts';
import { decryptDriver, encryptDriver } from './drivers.ts';
import { dense, inLanes } from './layout.ts';
import { CODES, models } from './models.ts';

export const KEMS = {
  full: mdpcMcEliece4801,
  toy: mdpcMcEliece(new WasmModule('mdpc131', toyCode, KemInstance), CODES.toy),
};

export const family: Family = {
  code,
  models,
  drivers({ core, size }) {
    const host = [KEMS[size], CODES[size], core.includes('light') ? dense : inLanes] as const;
    return core.includes('encoder')
      ? { encrypt: encryptDriver(...host) }
      : { decrypt: decryptDriver(...host) };
  },
};
