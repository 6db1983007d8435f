// `codekem/hw`: the FPGA cores, simulated cycle by cycle.
import { refuseExtra, toOptions } from '../support/arguments.ts';
import { toChoice } from './checks.ts';
import { createCore } from './core.ts';
import { loadDevice } from './load.ts';
import type { Core, Size } from './types.ts';

export { coreNames } from './load.ts';
export type * from './types.ts';

/**
 * Loads a core's simulator. It is for study: it shows every secret, and wipes none.
 *
 * @throws `KemError` if there is no such core or size.
 * @example
 * const core = await loadCore('mdpc-decoder-parallel');
 * const { input, expected } = core.example('decrypt', 7);
 * const { output, cycles, phases } = core.run('decrypt', input);
 */
export async function loadCore(name: string, options?: { size?: Size }, ...extra: never[]): Promise<Core> {
  refuseExtra(extra, 'loadCore');
  const { size = 'full' } = toOptions(options, ['size'], 'loadCore');
  return createCore(...(await loadDevice(name, toChoice(size, ['full', 'toy'], 'size'))));
}
