// What can be watched on the AVR does not depend on a secret: instructions, reads, and what a call leaves behind.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { onAvr } from '../../../tools/firmware/avr/index.ts';
import { callsOf, verbsOf } from '../../../tools/firmware/families/goppa.ts';
import { sourcesOf } from '../../../tools/firmware/targets.ts';
import {
  goppaMcEliece2048 as mcEliece,
  goppaNiederreiter2048 as niederreiter,
} from '../../../ts/api/goppa/index.ts';
import { imageOf } from '../../../ts/cli/image/secret-image.ts';
import { range } from '../../classic/model.ts';
import { flip, seeded, seedFor } from '../../support/bytes.ts';
import { ALL } from '../../support/depth.ts';

const SIGNS = {
  trace: ({ trace, cost }) => `${trace} ${cost.cycles}`,
  reads: ({ reads }) => reads.join(' '),
  residue: ({ residue }) => residue,
};

/** The signs in which any two of these calls differ. */
async function differences(calls) {
  const results = await Promise.all(calls);
  return Object.keys(SIGNS).filter((sign) => new Set(results.map(SIGNS[sign])).size > 1);
}

/** A key pair, and draws of which the first attempt fails and the second succeeds. */
function party(kem, label) {
  const { publicKey, secretKey } = kem.keygen(seedFor(kem, label));
  function failingOnce(call) {
    for (let i = 0; ; i++) {
      const [source, draws] = [seeded(`${label} ${i}`), []];
      const value = call({ random: (length) => draws[draws.push(source(length)) - 1] });
      if (draws.length === 2) return { value, tape: Buffer.concat(draws) };
    }
  }
  const message = seeded(label)(kem.textbook.lengths.message).fill(label % 128, -1);
  const { value, tape } = failingOnce((options) => kem.encapsulate(publicKey, options));
  return {
    ofPublic: { memory: publicKey },
    ofSecret: { memory: imageOf(kem, secretKey) },
    cipherText: value.cipherText,
    tape,
    message,
    messageTape:
      kem === mcEliece && failingOnce((options) => kem.textbook.encrypt(publicKey, message, options)).tape,
  };
}

const partiesOf = new Map(
  [mcEliece, niederreiter].map((kem) => [kem, range(ALL ? 6 : 2).map((label) => party(kem, label))]),
);

describe.each([mcEliece, niederreiter])('$name', (kem) => {
  const parties = partiesOf.get(kem);
  const [first, second] = parties;
  const accepted = parties.map(({ cipherText, ofSecret }) => [cipherText, ofSecret]);
  // With no errors at all, every value in the decoder is zero.
  const rejected = [
    [flip(first.cipherText, 5), first.ofSecret],
    [new Uint8Array(kem.lengths.cipherText), second.ofSecret],
  ];

  describe.each(['clang', 'gcc'])('%s', async (compiler) => {
    const chip = callsOf(kem, (await onAvr(kem.name, verbsOf(kem), { compiler })).call);

    test('encapsulation, with a failed attempt', async () => {
      expect(
        await differences(parties.map(({ ofPublic, tape }) => chip.encapsulate(ofPublic, tape))),
      ).toEqual([]);
    });

    test('decapsulation, accepted or rejected', async () => {
      expect(await differences([...accepted, ...rejected].map((args) => chip.decapsulate(...args)))).toEqual(
        [],
      );
    });

    test('a call that a failing read ends', async () => {
      const sending = parties.map(({ ofPublic, tape }) =>
        chip.encapsulate({ ...ofPublic, failsAt: 9 }, tape),
      );
      const receiving = accepted.map(([cipherText, key]) =>
        chip.decapsulate(cipherText, { ...key, failsAt: 35 }),
      );
      expect([await differences(sending), await differences(receiving)]).toEqual([[], []]);
    });

    if (kem === mcEliece) {
      test('encryption, with a failed attempt', async () => {
        const calls = parties.map(({ ofPublic, message, messageTape }) =>
          chip.encrypt(ofPublic, message, messageTape),
        );
        expect(await differences(calls)).toEqual([]);
      });

      test('decryption, which differs only in the status that it returns', async () => {
        const [good, bad] = [accepted, rejected].map((cases) => cases.map((args) => chip.decrypt(...args)));
        expect([await differences(good), await differences(bad)]).toEqual([[], []]);
        expect(await differences([good[0], bad[0]])).toEqual(['residue']);

        // No read takes bytes from both the key and the public rest of its image.
        const { reads } = await good[0];
        const border = kem.lengths.secretKey;
        expect(reads.length).toBeGreaterThan(0);
        expect(reads.filter(([offset, length]) => offset < border && offset + length > border)).toEqual([]);
      });
    }
  });
});

test.each([
  ['trace', 'mask8_copy(~accepted,', 'if (!accepted) copy_bytes('],
  ['reads', 'read_memory(key, KEY_REJECTION,', 'read_memory(key, KEY_REJECTION - (accepted & 1),'],
  ['residue', 'end_call(status, workspace, sizeof *workspace)', 'wipe(workspace, sizeof *workspace), status'],
])('a planted leak shows in the %s alone', async (sign, sound, leaky) => {
  const folder = mkdtempSync(`${tmpdir()}/codekem-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [source, ...shared] = sourcesOf(niederreiter.name);
  writeFileSync(`${folder}/leaky.c`, readFileSync(source, 'utf8').replaceAll(sound, leaky));
  const build = { sources: [`${folder}/leaky.c`, ...shared], flags: ['-Ifirmware/src'] };
  const chip = callsOf(niederreiter, (await onAvr(niederreiter.name, ['decapsulate'], build)).call);

  const [{ cipherText, ofSecret }] = partiesOf.get(niederreiter);
  const calls = [cipherText, flip(cipherText, 5)].map((bytes) => chip.decapsulate(bytes, ofSecret));
  expect(await differences(calls)).toEqual([sign]);
});
