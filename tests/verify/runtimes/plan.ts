// The suite's inputs, and the report that every runtime must give. A KEM's inputs are the first record of its
// NIST known-answer file. The answers are those of the sources under Node, which each family's own tests hold to
// outside vectors.
import { readFileSync } from 'node:fs';
import { withXWing } from '../../../ts/api/hybrid/index.ts';
import { mceliece8192128f as largest, mceliece348864f as small } from '../../../ts/api/index.ts';
import { loadCore } from '../../../ts/hw/index.ts';
import { alice, fixture, MESSAGE, SEED } from '../../age/support.ts';
import { entryPoints } from '../../package/entries.ts';
import { flip, hex, sha256 } from '../../support/bytes.ts';
import { findKem, kems, verifiedKems } from '../../support/kems.ts';
import { nistDrbg } from '../../support/nist-drbg.ts';

const digestsOf = ({ publicKey, secretKey }) => [sha256(publicKey), sha256(secretKey)];

function firstRecord(kem) {
  const generator = nistDrbg(nistDrbg(Uint8Array.from({ length: 48 }, (_, i) => i))(48));
  const seed = generator(kem.lengths.seed);
  const keys = kem.keygen(seed);
  const draws = [];
  const random = (length) => draws[draws.push(generator(length)) - 1];
  const { cipherText, sharedSecret } = kem.encapsulate(keys.publicKey, { random });
  const damaged = flip(cipherText, 0);
  return {
    inputs: { seed: hex(seed), draws: draws.map(hex), damaged: hex(damaged) },
    answers: {
      keys: digestsOf(keys),
      asyncKeys: digestsOf(keys),
      rebuilt: sha256(keys.publicKey),
      cipherText: hex(cipherText),
      secrets: Array(4).fill(hex(sharedSecret)),
      secondUse: kem.security.reusableKeys ? 'no error' : 'ERR_KEY_SPENT',
      rejection: hex(kem.decapsulate(damaged, keys.secretKey)),
      wrongSeeds: ['ERR_LENGTH', 'ERR_LENGTH'],
    },
  };
}

const hybrids = ['hqc1v51', 'bike1v51'].map((name) => withXWing(findKem(name)));
const records = [...new Set([small, ...verifiedKems, ...hybrids])].map((kem) => [kem.name, firstRecord(kem)]);
const byName = (field) => Object.fromEntries(records.map(([name, record]) => [name, record[field]]));
const largestKeys = digestsOf(largest.keygen(SEED));
const frozenPem = readFileSync(new URL(`../../fixtures/encoding/${small.name}.key.pem`, import.meta.url));

const core = await loadCore('mdpc-decoder-parallel');
const example = core.example('decrypt', 1);
const run = core.start('decrypt', example.input);

export const plan = {
  core: core.name,
  entryPoints,
  kems: byName('inputs'),
  seed: hex(SEED),
  small: small.name,
  largest: largest.name,
  files: {
    identity: alice.keyFile,
    file: hex(fixture('message.age')),
    kemName: small.name,
    locked: `${fixture('protected-lightly.key')}`,
  },
};

export const expected = {
  names: kems.map(({ name }) => name).sort(),
  answers: byName('answers'),
  largest: Array(3).fill(largestKeys),
  slices: {
    aborted: 'by a timer',
    first: { attempt: 1, fraction: 0 },
    lastFraction: 1,
    rises: true,
    keys: largestKeys,
  },
  fresh: { differ: true, agree: true },
  keyFiles: { pem: sha256(frozenPem), key: sha256(small.keygen(SEED).secretKey) },
  files: {
    fingerprint: alice.fingerprint,
    frozen: MESSAGE,
    opened: Array(2).fill(sha256(Uint8Array.from({ length: 200_000 }, (_, i) => i % 251))),
    armored: MESSAGE,
    truncated: 'ERR_FILE_DAMAGED',
  },
  hardware: {
    output: sha256(example.expected),
    cycles: run.finish().cycles,
    waveform: sha256(await run.trace({ from: 90, to: 99 })),
  },
};
