import type { FirmwareSet } from '../sets.ts';

export const sets: FirmwareSet[] = [];
