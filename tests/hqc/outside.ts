import { existsSync, readFileSync } from 'node:fs';
import { test } from 'vitest';

/** Outputs of Bouncy Castle, with rejections. They are not part of this repository. */
export function outsideVectors(level) {
  const file = new URL('../../../shared/hqc-bike/vectors/hqc.json', import.meta.url);
  if (!existsSync(file)) {
    test.skip('outside vectors: ../shared/hqc-bike/vectors is absent', () => {});
    return [];
  }
  const { sets } = JSON.parse(readFileSync(file, 'utf8'));
  return sets.find((set) => set.level === level && set.variant === 'v5.1.0').vectors;
}
