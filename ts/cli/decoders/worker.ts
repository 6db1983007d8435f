import { parentPort } from 'node:worker_threads';
import { measureDecoder } from '../../lab/measure.ts';
import type { DecoderOptions } from '../../lab/types.ts';

const WARM_UP_TRIALS = 20;
let isWarm = false;

parentPort?.on('message', async (options: DecoderOptions) => {
  // Until the engine has optimised the module, the first cell would look slow.
  if (!isWarm) await measureDecoder({ r: options.r, decoder: 'C3', trials: WARM_UP_TRIALS });
  isWarm = true;
  parentPort?.postMessage(await measureDecoder(options));
});
