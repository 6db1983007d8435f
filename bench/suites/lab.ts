// One decoding by each of the lab's decoders, beside the paper's D2. A filter keeps the sizes r that it names.

import { duration, figure, printTable } from '../../tools/report.ts';
import { DECODERS } from '../../ts/lab/decoders.ts';
import { type DecoderName, type DecoderOptions, measureDecoder } from '../../ts/lab/index.ts';
import { CLOCK_CYCLES, clock } from '../clock.ts';
import { type Contender, compare } from '../harness.ts';

/** Decryption in Table VI of "Implementing QC-MDPC McEliece Encryption": SSE4 code on a Core i7-4770. */
const PAPER_D2_CYCLES = { 4801: 3_104_624, 9857: 18_825_103, 32771: 193_922_410 };

/** Times the whole call, so drawing each key and its errors counts too. Every turn has fresh trials. */
function contender(r: DecoderOptions['r'], decoder: DecoderName): Contender {
  let firstTrial = 0;
  return {
    name: decoder,
    async time(trials) {
      const start = performance.now();
      await measureDecoder({ r, decoder, firstTrial, trials });
      firstTrial += trials;
      return performance.now() - start;
    },
  };
}

export async function run(filters: string[]): Promise<void> {
  const decoders = Object.keys(DECODERS) as DecoderName[];
  const rows = [];
  for (const [size, paper] of Object.entries(PAPER_D2_CYCLES)) {
    if (filters.length > 0 && !filters.includes(size)) continue;
    const r = Number(size) as DecoderOptions['r'];
    const times = await compare([...decoders.map((decoder) => contender(r, decoder)), await clock()]);
    const cyclesPerMs = CLOCK_CYCLES / (times.get('clock') as number);
    for (const decoder of decoders) {
      const ms = times.get(decoder) as number;
      const cycles = ms * cyclesPerMs;
      const beside = decoder === 'D2' ? [figure(paper / 1000), figure(cycles / paper)] : [];
      rows.push([
        `${decoder}, r = ${r}`,
        duration(ms),
        figure(cyclesPerMs / 1e6),
        figure(cycles / 1000),
        ...beside,
      ]);
    }
  }
  printTable(['Decoder', 'Time', 'GHz', 'Kilocycles', "The paper's", "Ours / paper's"], rows);
}
