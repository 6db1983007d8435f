// The table of the firmware's sets, gathered from families/.
import { readdirSync } from 'node:fs';
import type { Target } from './targets.ts';

/** What one call costs. RAM and flash are in bytes, and docs/firmware.md defines them. */
export interface Cost {
  cycles: number;
  ram: number;
  flash: number;
}

export interface Measurement extends Cost {
  /** The library's name for the call, with `encrypt` and `decrypt` for the bare trapdoor. */
  operation: string;
  /** The figures that the scheme's paper gives. */
  paper?: Partial<Cost>;
  /** A footnote to the row. */
  note?: string;
}

export interface FirmwareSet {
  /** The library's name, which is also that of firmware/src/NAME.c and of its header. */
  name: string;
  target: Target;
  /** Builds the set, and runs an exchange each way between the emulated chip and the library. Throws if they differ. */
  measure(): Promise<Measurement[]>;
}

const folder = new URL('families/', import.meta.url);
const families: { sets: FirmwareSet[] }[] = await Promise.all(
  readdirSync(folder)
    .sort()
    .map((file) => import(new URL(file, folder).href)),
);

export const sets: FirmwareSet[] = families.flatMap((family) => family.sets);

/** The chip that a C file is for: its set's, or else the one that its path names, or else the Cortex-M4. */
export function targetOf(file: string): Target {
  const set = sets.find(({ name }) => file === `firmware/src/${name}.c`);
  return set?.target ?? (file.includes('avr') ? 'avr' : 'cortex-m4');
}
