// The textbook Goppa schemes beside mceliece348864. A filter keeps the sets whose name contains it.
import { createHash } from 'node:crypto';
import { duration, figure, printTable } from '../../tools/report.ts';
import * as goppa from '../../ts/api/goppa/index.ts';
import { type Kem, mceliece348864 } from '../../ts/api/index.ts';
import { type Contender, compare, inProcess } from '../harness.ts';

const KEYS = 24;

/** Attempts vary by chance, so the keys are many, and from fixed seeds. */
function keygen(kem: Kem, keys: number): Contender {
  const seeds = Array.from({ length: keys }, (_, i) => createHash('sha256').update(String(i)).digest());
  let next = 0;
  return inProcess(kem.name, () => kem.keygen(seeds[next++ % keys]));
}

function operations(kem: Kem & Partial<goppa.TextbookKem>): Record<string, () => unknown> {
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText } = kem.encapsulate(publicKey);
  const [sender, receiver] = [kem.loadPublicKey(publicKey), kem.loadSecretKey(secretKey)];
  const message = kem.textbook?.decrypt(cipherText, secretKey) as Uint8Array;
  return {
    'encapsulate, loaded': () => sender.encapsulate(),
    'decapsulate, loaded': () => receiver.decapsulate(cipherText),
    encapsulate: () => kem.encapsulate(publicKey),
    decapsulate: () => kem.decapsulate(cipherText, secretKey),
    ...(kem.textbook && {
      'textbook.encrypt': () => kem.textbook?.encrypt(publicKey, message),
      'textbook.decrypt': () => kem.textbook?.decrypt(cipherText, secretKey),
    }),
  };
}

/** The longest time between two turns of the event loop. */
async function longestPause(kem: Kem): Promise<number> {
  let [longest, last] = [0, performance.now()];
  const onProgress = (): void => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  await kem.keygenAsync({ onProgress });
  onProgress();
  return longest;
}

/** Our time, and its ratio to the reference's if there is one. */
function cell(times: Map<string, number>): string {
  const [ours, reference] = [...times.values()] as [number, number?];
  return duration(ours) + (reference === undefined ? '' : ` (${figure(ours / reference)}×)`);
}

async function measure(kem: Kem): Promise<Map<string, string>> {
  // Before anything else, so that the module is cold.
  const cells = new Map([['keygenAsync, longest pause', duration(await longestPause(kem))]]);
  const keys = kem.lengths.publicKey > 1 << 20 ? KEYS / 2 : 4 * KEYS;
  const method = { rounds: 4, turnMs: 1, unit: keys / 4, average: 'mean' } as const;
  cells.set('keygen', cell(await compare([keygen(kem, keys), keygen(mceliece348864, keys)], method)));

  const reference = operations(mceliece348864);
  for (const [name, call] of Object.entries(operations(kem))) {
    const contenders = [call, reference[name]].flatMap((each, i) =>
      each ? [inProcess(String(i), each)] : [],
    );
    cells.set(name, cell(await compare(contenders, { turnMs: 10 })));
  }
  return cells;
}

export async function run(filters: string[]): Promise<void> {
  const wanted = ({ name }: Kem) => filters.length === 0 || filters.some((filter) => name.includes(filter));
  for (const scheme of ['goppaMcEliece', 'goppaNiederreiter']) {
    const kems = Object.values(goppa).filter((kem) => kem.name.startsWith(scheme) && wanted(kem));
    const columns: Map<string, string>[] = [];
    for (const kem of kems) columns.push(await measure(kem));
    if (columns[0] === undefined) continue;
    printTable(
      [`${scheme} (× mceliece348864)`, ...kems.map(({ name }) => name.slice(scheme.length))],
      [...columns[0].keys()].map((name) => [name, ...columns.map((cells) => cells.get(name) as string)]),
    );
  }
}
