import { describe } from 'vitest';
import { mceliece348864pc } from '../../ts/api/classic/sets.ts';
import { loadCore } from '../../ts/hw/index.ts';
import { CORES } from './classic-support.ts';
import { testAgainstVectors } from './classic-vectors.ts';

describe.each(CORES)('%s', (name) => {
  // The lightweight core takes ten times as long for a key. It makes record 0's in classic.test.ts.
  testAgainstVectors(mceliece348864pc, () => loadCore(name), name.endsWith('light') ? 0 : undefined);
});
