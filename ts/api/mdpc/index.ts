export * from '../../lab/index.ts';
export type { Textbook, TextbookKem } from '../types.ts';
export type { HybridKem, HybridSecretKey } from './hybrid.ts';
export * from './sets.ts';
