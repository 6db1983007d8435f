import toyCode from '#wasm/goppaNiederreiter128';
import code from '#wasm/hw-niederreiter';
import { niederreiter } from '../../../api/goppa/scheme.ts';
import { goppaNiederreiter2048 } from '../../../api/goppa/sets.ts';
import type { Family } from '../../design.ts';
import { decryptDriver, encryptDriver } from './drivers.ts';
import { models, SIZES } from './models.ts';

export const kems = { full: goppaNiederreiter2048, toy: niederreiter(toyCode, SIZES.toy) };

export const family: Family = {
  code,
  models,
  drivers: ({ core, size }) =>
    core === 'niederreiter-encrypt'
      ? { encrypt: encryptDriver(kems[size], SIZES[size]) }
      : { decrypt: decryptDriver(kems[size], SIZES[size]) },
};
