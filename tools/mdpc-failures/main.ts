// tsx tools/mdpc-failures/main.ts R TRIALS [FIRST]: how often the KEMs' decoder fails, on all cores. A trial
// depends only on its number, so the counts are the same on every machine, and a campaign can be split.

import { PAPER_SIZES } from '../../ts/api/mdpc/sizes.ts';
import { withMeter } from '../../ts/cli/meter.ts';
import { trialsOf } from '../../ts/cli/progress.ts';
import { failureInterval } from '../../ts/lab/statistics.ts';
import { inParallel } from '../wasm/parallel.ts';
import { buildTrials } from './trials.ts';

const BATCH = 1000;

const sizes: number[] = Object.values(PAPER_SIZES).map(({ r }) => r);
const [r = 0, trials = 0, first = 0, ...extra] = process.argv.slice(2).map(Number);
if (
  !sizes.includes(r) ||
  ![trials - 1, first].every((n) => Number.isSafeInteger(n) && n >= 0) ||
  extra.length
) {
  console.error(`Usage: tsx tools/mdpc-failures/main.ts ${sizes.join('|')} TRIALS [FIRST]`);
  process.exit(2);
}

const run = await buildTrials(r);
const counts = [0];
const starts = Array.from({ length: Math.ceil(trials / BATCH) }, (_, i) => i * BATCH);
await withMeter(trialsOf(trials), (count) =>
  inParallel(starts, async (start) => {
    for (const [i, passes] of (await run(first + start, Math.min(BATCH, trials - start))).entries()) {
      counts[passes] = (counts[passes] ?? 0) + 1;
      if (passes === 0) console.log(`Trial ${first + start + i} failed`);
      count(1);
    }
  }),
);

const [failures = 0] = counts;
const [low, high] = failureInterval(failures, trials).map((rate) => rate.toExponential(1));
console.log(
  `r = ${r}: ${failures} failures in ${trials} trials; 95% interval of the rate: ${low} to ${high}`,
);
counts.forEach((count, passes) => {
  if (passes > 0) console.log(`${passes} passes: ${count}`);
});
