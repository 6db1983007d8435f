import { expect, test } from 'vitest';
import { measureDecoder } from '../../ts/lab/index.ts';
import { NAMES } from '../mdpc/lab/model.ts';
import { checkCell } from '../mdpc/lab/tolerances.ts';
import { ALL } from '../support/depth.ts';

const cells = NAMES.flatMap((decoder) => [84, 85, 86, 87, 88, 89, 90].map((errors) => [decoder, errors]));

test.runIf(ALL).each(cells)('Table VIII: decoder %s at t = %i', checkCell, 300_000);

// The paper has no figure at this size. This one is from an independent simulation.
test('D2 takes 3.10 passes at r = 32771', { timeout: 300_000 }, async () => {
  const { meanIterations, failures } = await measureDecoder({ r: 32771, trials: 3000 });
  expect(Math.abs(meanIterations - 3.1)).toBeLessThanOrEqual(0.02);
  expect(failures).toBe(0);
});
