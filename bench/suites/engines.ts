// Each operation in Node, Chromium and Firefox. The filters name the KEMs.

import { duration, printTable } from '../../tools/report.ts';
import { findKem } from '../../tools/wasm/kems.ts';
import { ENGINES, timeIn } from '../engines.ts';
import { OPERATIONS } from '../operations.ts';

export async function run(filters: string[]): Promise<void> {
  for (const kem of (filters.length > 0 ? filters : ['mceliece348864f', 'mceliece6688128f']).map(findKem)) {
    const rows = [];
    for (const engine of ENGINES) {
      const { version, times } = await timeIn(engine, kem, OPERATIONS);
      rows.push([`${engine} ${version.split('.')[0]}`, ...times.map(duration)]);
    }
    printTable([kem.name, ...OPERATIONS], rows);
  }
}
