import * as classic from './classic/sets.ts';
import * as hqc from './hqc/sets.ts';
import type { Kem } from './types.ts';

export type LongLivedKemName = keyof typeof classic | keyof typeof hqc;

/** The KEMs that `codekem` exports: those fit for long-lived keys, and so for files. */
export function longLivedKems(): Kem[] {
  return [...Object.values(classic), ...Object.values(hqc)];
}
