import { test } from 'vitest';
import { coreNames } from '../../../ts/hw/index.ts';
import { checkRuns } from '../../demo/hardware-support.ts';
import { ALL } from '../../support/depth.ts';

// `npm test` does the same for every core at the toy size.
const cores = ALL ? coreNames : ['mdpc-decoder-parallel'];

test.each(cores)('the walkthrough of %s shows every phase at the real size', (name) =>
  checkRuns(name, 'full'),
);
