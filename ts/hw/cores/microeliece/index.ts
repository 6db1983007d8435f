import toyCode from '#wasm/goppaMcEliece128';
import code from '#wasm/hw-microeliece';
import { mcEliece } from '../../../api/goppa/scheme.ts';
import { goppaMcEliece2048 } from '../../../api/goppa/sets.ts';
import type { Family } from '../../design.ts';
import { decryptDriver, encryptDriver } from './drivers.ts';
import { models, SIZES } from './models.ts';

export const kems = { full: goppaMcEliece2048, toy: mcEliece(toyCode, SIZES.toy) };

export const family: Family = {
  code,
  models,
  drivers: ({ core, size }) =>
    core === 'microeliece-encrypt'
      ? { encrypt: encryptDriver(kems[size], SIZES[size]) }
      : { decrypt: decryptDriver(kems[size], SIZES[size]) },
};
