// Scripts that race two contenders in one engine. They are bundled for browsers too.
import { median } from './harness.ts';

type Age = typeof import('../ts/age/index.ts');
type Kem = import('../ts/api/types.ts').Kem;
type Call = () => unknown;

/** A row: each contender's median milliseconds per call, and the median ratio of the second's to the first's. */
export type Row = [title: string, first: number, second: number, ratio: number];

/** The first turns only warm up. */
async function inTurns(title: string, contenders: Call[], calls: number, rounds: number): Promise<Row> {
  const turns: number[][] = [];
  for (let round = -Math.min(3, rounds >> 2); round < rounds; round++) {
    const times: number[] = [];
    for (const call of contenders) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) await call();
      times.push((performance.now() - start) / calls);
    }
    if (round >= 0) turns.push(times);
  }
  const over = (pick: (first: number, second: number) => number) =>
    median(turns.map(([a = 0, b = 0]) => pick(a, b)));
  return [
    title,
    over((first) => first),
    over((_, second) => second),
    over((first, second) => second / first),
  ];
}

export function xWingRound(rounds: Call[]): Promise<Row> {
  return inTurns('Key generation, encapsulation and decapsulation', rounds, 20, 21);
}

function operationsOf(kem: Kem): Record<string, Call> {
  const seed = new Uint8Array(kem.lengths.seed).fill(1);
  const { publicKey, secretKey } = kem.keygen(seed);
  const { cipherText } = kem.encapsulate(publicKey);
  const [recipient, identity] = [kem.loadPublicKey(publicKey), kem.loadSecretKey(secretKey)];
  return {
    keygen: () => kem.keygen(seed),
    encapsulate: () => kem.encapsulate(publicKey),
    'encapsulate, loaded': () => recipient.encapsulate(),
    decapsulate: () => kem.decapsulate(cipherText, secretKey),
    ...(kem.security.reusableKeys && { 'decapsulate, loaded': () => identity.decapsulate(cipherText) }),
  };
}

/** Calls for that many milliseconds, and says how often. */
function callFor(ms: number, call: Call): number {
  let calls = 0;
  for (const end = performance.now() + ms; performance.now() < end; calls++) call();
  return calls;
}

/** Two builds of each KEM. A turn takes about 3 ms, and is one call for `inTurns`, whose awaits would count. */
export async function kemOperations(pairs: [Kem, Kem][]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const pair of pairs) {
    const builds = pair.map(operationsOf);
    for (const operation of Object.keys(builds[0] ?? {})) {
      const contenders = builds.map((build) => build[operation] as Call);
      const calls = Math.ceil(Math.min(...contenders.map((call) => callFor(150, call))) / 50);
      const turns = contenders.map((call) => () => {
        for (let i = 0; i < calls; i++) call();
      });
      const [title, first, second, ratio] = await inTurns(`${pair[0].name} ${operation}`, turns, 1, 41);
      rows.push([title, first / calls, second / calls, ratio]);
    }
  }
  return rows;
}

function streamOf(chunks: readonly Uint8Array[]): ReadableStream<Uint8Array> {
  const rest = chunks.values();
  return new ReadableStream({
    pull(controller) {
      const { done, value } = rest.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}

const drain = async (stream: Promise<ReadableStream>) => (await stream).pipeTo(new WritableStream());

/** Two builds of `codekem/age`, with loaded hqc3v51 keys. Both open the first one's files. */
export async function files(libraries: [Age, Age]): Promise<Row[]> {
  const [{ generateIdentity, encrypt }] = libraries;
  const { identity, recipient } = await generateIdentity('hqc3v51');
  const [small, large] = [new Uint8Array(1000), new Uint8Array(1e8).fill(1)];
  const piecesOf = (bytes: Uint8Array) =>
    Array.from({ length: Math.ceil(bytes.length / 65_536) }, (_, i) =>
      bytes.subarray(65_536 * i, 65_536 * (i + 1)),
    );
  const [file, plain, sealed] = [
    await encrypt(small, recipient),
    piecesOf(large),
    piecesOf(await encrypt(large, recipient)),
  ];
  const loaded = await Promise.all(
    libraries.map(async (age) => ({
      age,
      to: await age.loadRecipient(recipient),
      own: await age.loadIdentity(identity),
    })),
  );
  const each = (call: (contender: (typeof loaded)[0]) => unknown) =>
    loaded.map((contender) => () => call(contender));
  return [
    await inTurns(
      '1 kB, encrypt',
      each(({ age, to }) => age.encrypt(small, to)),
      10,
      21,
    ),
    await inTurns(
      '1 kB, decrypt',
      each(({ age, own }) => age.decrypt(file, own)),
      10,
      21,
    ),
    await inTurns(
      '100 MB stream, encrypt',
      each(({ age, to }) => drain(age.encrypt(streamOf(plain), to))),
      1,
      5,
    ),
    await inTurns(
      '100 MB stream, decrypt',
      each(({ age, own }) => drain(age.decrypt(streamOf(sealed), own))),
      1,
      5,
    ),
  ];
}
