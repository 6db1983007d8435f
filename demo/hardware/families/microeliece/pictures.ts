import { slice } from '../../bits.ts';
import type { Mark, Picture } from '../../description.ts';

/** The first `length` bits, in rows that hold whole words. */
export function bits(title: string, value: bigint, length: number, marks: Mark[] = []): Picture {
  const columns = length <= 256 ? 32 : 96;
  return { kind: 'bits', title, value: slice(value, 0, length), length, columns, marks };
}
