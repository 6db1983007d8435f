// The static content. The bundler turns each pattern into a table of chunks, which load when asked for.
import type { Walkthrough } from './description.ts';

/** Yosys's counts before place and route. */
export interface Area {
  readonly luts: number;
  readonly lutRams: number;
  readonly shiftRegisters: number;
  readonly flipFlops: number;
  readonly blockRams: number;
}

/** nextpnr's clock rate for the core at the real size. */
export interface Timing {
  readonly device: string;
  readonly mhz: number;
  readonly routed: boolean;
}

export async function loadWalkthrough(core: string): Promise<Walkthrough> {
  return (await import(`./cores/${core}.ts`)).walkthrough;
}

export async function loadArea(core: string): Promise<Area> {
  return (await import(`../../hw/area/${core}.json`)).default;
}

export async function loadTiming(core: string): Promise<Timing> {
  return (await import(`../../hw/timing/${core}.json`)).default;
}

export async function loadSource(path: string): Promise<string> {
  return (await import(`../../hw/rtl/${path.replace(/\.sv$/, '')}.sv`)).default;
}
