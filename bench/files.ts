// Time and peak memory of the codekem command, beside stock age and plain age-encryption, on 1 kB and a large file.
// Usage: tsx bench/files.ts [MiB, default 1024] [rounds, default 3]. It needs a built dist/.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, createReadStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { tool } from '../tools/toolchain/index.ts';

const [mebibytes = 1024, rounds = 3] = process.argv.slice(2).map(Number);
if (![mebibytes, rounds].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error('Usage: tsx bench/files.ts [MiB] [rounds]');
}

const MIB = 1 << 20;
/** A small file's run is short, and so needs more rounds. */
const SMALL = { bytes: 1000, rounds: 5 * rounds };

/** Node cannot ask for a child's peak memory. Python can, and the toolchain needs it anyway. */
const METER = `
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10), file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))`;

const PLAIN_LIBRARY = `
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Decrypter, Encrypter } from ${JSON.stringify(import.meta.resolve('age-encryption'))};
const [operation, key, output, input] = process.argv.slice(1);
const worker = operation === 'encrypt' ? new Encrypter() : new Decrypter();
operation === 'encrypt' ? worker.addRecipient(key) : worker.addIdentity(key);
await pipeline(await worker[operation](ReadableStream.from(createReadStream(input))), createWriteStream(output));`;

const OPERATIONS = ['encrypt', 'decrypt'] as const;
type Operation = (typeof OPERATIONS)[number];
type Sample = { seconds: number; peak: number };

/** Each command line is completed by the output and the input. */
type Contender = { name: string } & Record<Operation, string[]>;

function prepare(folder: string): Contender[] {
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
  const codekem = fileURLToPath(new URL('../dist/cli/codekem.js', import.meta.url));
  const ours = (kem: string): Contender => {
    run(process.execPath, codekem, 'keygen', '--kem', kem, '-o', kem);
    return {
      name: `codekem, ${kem}`,
      encrypt: [process.execPath, codekem, 'encrypt', '-r', `${kem}.pub`, '-o'],
      decrypt: [process.execPath, codekem, 'decrypt', '-i', `${kem}.key`, '-o'],
    };
  };
  run(tool('age-keygen'), '-pq', '-o', 'theirs.key');
  const recipient = run(tool('age-keygen'), '-y', 'theirs.key');
  const identity = readFileSync(join(folder, 'theirs.key'), 'utf8').replace(/#.*/g, '').trim();
  const library = [process.execPath, '--input-type=module', '--eval', PLAIN_LIBRARY];
  return [
    ours('mceliece6688128f'),
    ours('hqc1v51'),
    {
      name: 'age',
      encrypt: [tool('age'), '-r', recipient, '-o'],
      decrypt: [tool('age'), '-d', '-i', 'theirs.key', '-o'],
    },
    {
      name: 'age-encryption',
      encrypt: [...library, 'encrypt', recipient],
      decrypt: [...library, 'decrypt', identity],
    },
  ];
}

function measure(folder: string, command: string[]): Sample {
  // Only codekem flushes its output. What the others leave unwritten must not be charged to the next run.
  execFileSync('sync');
  const { status, stderr, error } = spawnSync('python3', ['-c', METER, ...command], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${command[0]} failed: ${error ?? stderr}`);
  const [seconds = Number.NaN, peak = Number.NaN] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return { seconds, peak };
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Contenders take turns within each round, so that a change in the machine's load reaches them all. */
async function race(folder: string, contenders: Contender[], size: { bytes: number; rounds: number }) {
  const plain = join(folder, 'plain');
  writeFileSync(plain, '');
  for (let left = size.bytes; left > 0; left -= MIB) appendFileSync(plain, randomBytes(Math.min(left, MIB)));
  const expected = await digestOf(plain);
  const results = contenders.map((contender) => ({
    contender,
    encrypt: [] as Sample[],
    decrypt: [] as Sample[],
  }));
  for (let round = 0; round < size.rounds; round++) {
    for (const { contender, encrypt, decrypt } of results) {
      encrypt.push(measure(folder, [...contender.encrypt, 'sealed', 'plain']));
      decrypt.push(measure(folder, [...contender.decrypt, 'opened', 'sealed']));
      if ((await digestOf(join(folder, 'opened'))) !== expected)
        throw new Error(`${contender.name} lost data`);
      for (const name of ['sealed', 'opened']) rmSync(join(folder, name));
    }
  }
  return results;
}

function medianSeconds(samples: Sample[] = []): number {
  return samples.map(({ seconds }) => seconds).sort((a, b) => a - b)[samples.length >> 1] as number;
}

const folder = mkdtempSync(join(tmpdir(), 'codekem-bench-'));
try {
  const contenders = prepare(folder);
  const small = await race(folder, contenders, SMALL);
  const large = await race(folder, contenders, { bytes: mebibytes * MIB, rounds });
  console.log(`File to file, start-up included. Medians of ${SMALL.rounds} small and ${rounds} large runs.`);
  console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}\n`);
  console.log(
    `| Operation | Program | 1 kB, ms | ${mebibytes} MiB, MiB/s | Against age-encryption | Peak MiB |`,
  );
  console.log('| --- | --- | --- | --- | --- | --- |');
  for (const operation of OPERATIONS) {
    const library = medianSeconds(large.at(-1)?.[operation]);
    for (const [i, { contender, [operation]: samples }] of large.entries()) {
      const cells = [
        operation,
        contender.name,
        (1000 * medianSeconds(small[i]?.[operation])).toFixed(0),
        (mebibytes / medianSeconds(samples)).toFixed(0),
        `${(library / medianSeconds(samples)).toFixed(1)}×`,
        Math.max(...samples.map(({ peak }) => peak)).toFixed(0),
      ];
      console.log(`| ${cells.join(' | ')} |`);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
