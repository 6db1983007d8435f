import { test } from 'vitest';
import { coreNames } from '../../../ts/hw/index.ts';
import { checkRuns } from '../../demo/hardware-support.ts';

// `npm test` does the same for every core at the toy size.
const cores = process.env.VERIFY_ALL ? coreNames : ['mdpc-decoder-parallel'];

test.each(cores)('the walkthrough of %s shows every phase at the real size', (name) =>
  checkRuns(name, 'full'),
);
