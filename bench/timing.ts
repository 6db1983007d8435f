// npm run timing [-- KEM [SAMPLES]]: a timing test in the manner of dudect, under this engine's optimiser.
// Advisory: it measures the machine as much as the code, so it is no test, and always exits with 0.
import { randomBytes } from 'node:crypto';
import { duration, printTable } from '../tools/report.ts';
import { findKem } from '../tools/wasm/kems.ts';

const [name = 'mceliece348864f', samplesText = '40000'] = process.argv.slice(2);
const kem = findKem(name);
const samples = Number(samplesText);
if (!Number.isInteger(samples) || samples < 1000)
  throw new Error('SAMPLES must be a whole number, at least 1000');

/** dudect's limit: a |t| above it says that the two classes take different times. */
const SUSPICIOUS = 4.5;

/** `prepare` sets up a call of class 0 or 1, and is not timed. */
interface Experiment {
  title: string;
  prepare(group: number): void;
  call(): unknown;
}

function moments(times: number[]): { mean: number; error: number } {
  const mean = times.reduce((sum, ms) => sum + ms, 0) / times.length;
  const variance = times.reduce((sum, ms) => sum + (ms - mean) ** 2, 0) / (times.length - 1);
  return { mean, error: variance / times.length };
}

/** Welch's t, at its largest over a few cuts of the slow tail, which holds the machine's noise. */
function largestT(groups: [number[], number[]]): number {
  const sorted = groups.flat().sort((a, b) => a - b);
  const scores = [0.5, 0.75, 0.9, 0.99].map((share) => {
    const limit = sorted[Math.floor(share * sorted.length)] as number;
    const a = moments(groups[0].filter((ms) => ms <= limit));
    const b = moments(groups[1].filter((ms) => ms <= limit));
    return Math.abs(a.mean - b.mean) / Math.sqrt(a.error + b.error);
  });
  return Math.max(...scores.filter(Number.isFinite));
}

function run({ title, prepare, call }: Experiment): string[] {
  const groups: [number[], number[]] = [[], []];
  const warmUp = samples / 10;
  for (const [i, byte] of randomBytes(Math.ceil(samples + warmUp)).entries()) {
    prepare(byte & 1);
    const start = performance.now();
    call();
    const ms = performance.now() - start;
    if (i >= warmUp) groups[byte & 1]?.push(ms);
  }
  const t = largestT(groups);
  const means = groups.map((times) => duration(moments(times).mean));
  return [title, ...means, t.toFixed(1), t > SUSPICIOUS ? 'differ' : 'no difference seen'];
}

// Both classes are copied to one address, from pools of one size, so that caches treat them alike.
const POOL = 16;
const keys = Array.from({ length: POOL }, () => kem.keygen());
const [own] = keys as [(typeof keys)[number]];
const pool = (make: (i: number) => Uint8Array): Uint8Array[] =>
  Array.from({ length: POOL }, (_, i) => Uint8Array.from(make(i)));
const from =
  (target: Uint8Array, ...pools: Uint8Array[][]) =>
  (group: number): void =>
    target.set(pools[group]?.[Math.floor(Math.random() * POOL)] as Uint8Array);

const valid = pool(() => kem.encapsulate(own.publicKey).cipherText);
const foreign = pool(() => kem.encapsulate(keys[1]?.publicKey as Uint8Array).cipherText);
const cipherText = Uint8Array.from(valid[0] as Uint8Array);
const secretKey = own.secretKey.slice();
const otherKeys = pool((i) => keys[i || 1]?.secretKey as Uint8Array);

/** The last draw of an encapsulation is one that is accepted. */
function acceptedDraw(): Uint8Array {
  let last = new Uint8Array();
  kem.encapsulate(own.publicKey, { random: (length) => (last = new Uint8Array(randomBytes(length))) });
  return last;
}
const fixedDraw = acceptedDraw();
const draw = fixedDraw.slice();

const experiments: Experiment[] = [
  {
    title: 'decapsulate: valid or rejected ciphertexts',
    prepare: from(cipherText, valid, foreign),
    call: () => kem.decapsulate(cipherText, own.secretKey),
  },
  {
    title: 'decapsulate: one key or other keys',
    prepare: from(
      secretKey,
      pool(() => own.secretKey),
      otherKeys,
    ),
    call: () => kem.decapsulate(valid[0] as Uint8Array, secretKey),
  },
  {
    title: 'encapsulate: fixed or varying randomness',
    prepare: from(
      draw,
      pool(() => fixedDraw),
      pool(acceptedDraw),
    ),
    call: () => kem.encapsulate(own.publicKey, { random: () => draw }),
  },
  {
    title: 'control: a comparison that stops early',
    prepare: from(
      secretKey,
      pool(() => own.secretKey),
      otherKeys,
    ),
    call: () => secretKey.subarray(0, 256).every((byte, i) => byte === own.secretKey[i]),
  },
];

console.log(`${name}, ${samples} calls for each row, Node ${process.versions.node}\n`);
printTable(['Classes', 'First', 'Second', 'Largest t', `Above ${SUSPICIOUS}?`], experiments.map(run));
