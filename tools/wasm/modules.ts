// The table of C modules, gathered from families/. Each row becomes prebuilt/NAME.wasm.
import { readdirSync } from 'node:fs';

export interface ModuleSpec {
  name: string;
  /** C files in wasm-src/, or folders whose C files all count. */
  sources: string[];
  defines: Record<string, number>;
  /** It is zeroed after every operation, so it is kept small. An overflow traps. */
  stackBytes: number;
  /** Lets clang unroll loops that the source does not mark. That adds a third to the size, and slows start-up. */
  unroll?: boolean;
}

const folder = new URL('families/', import.meta.url);
const families: { modules: ModuleSpec[] }[] = await Promise.all(
  readdirSync(folder)
    .sort()
    .map((file) => import(new URL(file, folder).href)),
);

export const modules: ModuleSpec[] = families.flatMap((family) => family.modules);
