import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';

/** Gives `work` an empty folder, and removes it afterwards. */
export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(`${tmpdir()}/codekem-`);
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
