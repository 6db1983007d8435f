export * from '../../lab/index.ts';
export type { Textbook, TextbookKem } from '../types.ts';
export * from './sets.ts';
export type { HybridKem, HybridSecretKey } from './types.ts';
