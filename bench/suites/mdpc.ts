// QC-MDPC McEliece beside its paper's cycle counts, and BIKE beside native liboqs. A filter keeps the sets
// whose name contains it.

import { duration, figure, printTable } from '../../tools/report.ts';
import { findKem } from '../../tools/wasm/kems.ts';
import { BIKE_SIZES, PAPER_SIZES } from '../../ts/api/mdpc/sizes.ts';
import type { Kem, TextbookKem } from '../../ts/api/types.ts';
import { CLOCK_CYCLES, clock } from '../clock.ts';
import { type Contender, compare, inProcess } from '../harness.ts';
import { startNative } from '../native.ts';

/** Table VI of "Implementing QC-MDPC McEliece Encryption": variable-time SSE4 code on a Core i7-4770. */
const PAPER_CYCLES: Record<string, Record<string, number>> = {
  mdpcMcEliece4801: { keygen: 14_234_347, 'textbook.encrypt': 34_123, decapsulate: 3_104_624 },
  mdpcMcEliece9857: { keygen: 54_379_733, 'textbook.encrypt': 106_871, decapsulate: 18_825_103 },
  mdpcMcEliece32771: { keygen: 526_096_652, 'textbook.encrypt': 971_605, decapsulate: 193_922_410 },
};

/** Every call goes through the public API, from keys as bytes. */
function operations(kem: Kem): Contender[] {
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText } = kem.encapsulate(publicKey);
  const contenders = [
    inProcess('keygen', () => kem.keygen()),
    inProcess('encapsulate', () => kem.encapsulate(publicKey)),
    inProcess('decapsulate', () => kem.decapsulate(cipherText, secretKey)),
  ];
  if (kem.name in PAPER_CYCLES) {
    const { textbook } = kem as TextbookKem;
    const message = textbook.decrypt(cipherText, secretKey);
    contenders.push(inProcess('textbook.encrypt', () => textbook.encrypt(publicKey, message)));
  }
  return contenders;
}

async function besidePaper(names: string[]): Promise<void> {
  const rows = [];
  for (const name of names) {
    const ours = operations(findKem(name));
    const times = await compare([...ours, await clock()]);
    const cyclesPerMs = CLOCK_CYCLES / (times.get('clock') as number);
    for (const operation of ours) {
      const ms = times.get(operation.name) as number;
      const paper = PAPER_CYCLES[name]?.[operation.name];
      const beside = paper ? [figure(paper / 1000), figure((ms * cyclesPerMs) / paper)] : [];
      const own = [duration(ms), figure(cyclesPerMs / 1e6), figure((ms * cyclesPerMs) / 1000)];
      rows.push([`${name} ${operation.name}`, ...own, ...beside]);
    }
  }
  printTable(['Operation', 'Time', 'GHz', 'Kilocycles', "The paper's", "Ours / paper's"], rows);
}

async function besideLiboqs(names: string[]): Promise<void> {
  const native = startNative('bike');
  const rows = [];
  try {
    for (const name of names) {
      const set = `BIKE-L${name['bike'.length]}`;
      for (const operation of operations(findKem(name))) {
        const times = await compare([operation, native.contender('oqs-sys', `${set} ${operation.name}`)]);
        const [ours, theirs] = [...times.values()] as [number, number];
        rows.push([
          `${name} ${operation.name}`,
          duration(ours),
          `${duration(theirs)} (${figure(theirs / ours)}×)`,
        ]);
      }
    }
  } finally {
    native.stop();
  }
  printTable(['Operation', 'codekem', 'oqs-sys'], rows);
}

export async function run(filters: string[]): Promise<void> {
  const wanted = (name: string) => filters.length === 0 || filters.some((filter) => name.includes(filter));
  const papers = Object.values(PAPER_SIZES).flatMap(({ r }) => [`mdpcMcEliece${r}`, `mdpcNiederreiter${r}`]);
  const bikes = Object.keys(BIKE_SIZES);
  if (papers.some(wanted)) await besidePaper(papers.filter(wanted));
  if (bikes.some(wanted)) await besideLiboqs(bikes.filter(wanted));
}
