// QC-MDPC McEliece and Niederreiter on the Cortex-M4.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import type { HybridKem } from '../../../ts/api/mdpc/types.ts';
import { findKem } from '../../wasm/kems.ts';
import { onCortexM4 } from '../cortex-m4/index.ts';
import { type Argument, output, type Result } from '../device.ts';
import type { Cost, FirmwareSet, Measurement } from '../sets.ts';
import { workspaceOf } from '../targets.ts';

/** What "Implementing QC-MDPC McEliece Encryption" gives in Table V, and the hybrid paper in Table 1 and section 6.2. */
const PAPERS: Record<string, Record<string, Cost>> = {
  mdpcMcEliece4801: {
    keygen: { cycles: 148_576_008, ram: 2700, flash: 5700 },
    encrypt: { cycles: 7_018_493, ram: 2700, flash: 5700 },
    decrypt: { cycles: 42_129_589, ram: 2700, flash: 5700 },
  },
  mdpcNiederreiter4801: {
    keygen: { cycles: 63_185_108, ram: 3136, flash: 16_124 },
    encrypt: { cycles: 2_623_432, ram: 2048, flash: 16_124 },
    decrypt: { cycles: 18_416_012, ram: 2048, flash: 16_124 },
    seal: { cycles: 16.5 * 168_000, ram: 4096, flash: 25_600 },
    open: { cycles: 111 * 168_000, ram: 4096, flash: 25_600 },
  },
  mdpcMcEliece9857: {},
  mdpcNiederreiter9857: {
    keygen: { cycles: 251_288_544, ram: 3136, flash: 20_416 },
    encrypt: { cycles: 13_725_688, ram: 2048, flash: 20_416 },
    decrypt: { cycles: 80_260_696, ram: 2048, flash: 20_416 },
    seal: { cycles: 83.2 * 168_000, ram: 4096, flash: 30_720 },
    open: { cycles: 477.5 * 168_000, ram: 4096, flash: 30_720 },
  },
};

const VERBS = ['keygen', 'encrypt', 'decrypt', 'encapsulate', 'decapsulate'];
const seals = (set: string): boolean => set.includes('Niederreiter');
export const verbsOf = (set: string): string[] => (seals(set) ? [...VERBS, 'seal', 'open'] : VERBS);

function noteOn(set: string, operation: string): string | undefined {
  if (!VERBS.includes(operation)) return "Of 32 bytes. The paper's AES is the chip's hardware.";
  if (PAPERS[set]?.[operation] === undefined) return undefined;
  if (seals(set)) return operation === 'decrypt' ? "The paper's decoder is variable-time." : undefined;
  return "The paper's RAM includes the keys, and its flash has no KEM. Its decoder exits early, or else takes 93.7 M.";
}

/** A set's functions, with room for their outputs. `random` is what the callback has to give. */
export function mdpcCalls<Outcome>(
  set: string,
  call: (verb: string, ...args: Argument[]) => Promise<Outcome>,
  { lengths, textbook } = findKem(set) as HybridKem,
  workspace = workspaceOf(set),
) {
  type Bytes = Uint8Array;
  const run = (verb: string, ...args: Argument[]): Promise<Outcome> => call(verb, ...args, { workspace });
  const [cipherText, secret] = [output(lengths.cipherText), output(lengths.sharedSecret)];
  return {
    keygen: (random: Bytes) =>
      run('keygen', output(lengths.publicKey), output(lengths.secretKey), { random }),
    encrypt: (key: Bytes, message: Bytes, random: Bytes) =>
      run('encrypt', cipherText, message, key, ...(seals(set) ? [] : [{ random }])),
    decrypt: (text: Bytes, key: Bytes) => run('decrypt', output(textbook.lengths.message), text, key),
    encapsulate: (key: Bytes, random: Bytes) => run('encapsulate', cipherText, secret, key, { random }),
    decapsulate: (text: Bytes, key: Bytes) => run('decapsulate', secret, text, key),
    seal: (key: Bytes, message: Bytes, random: Bytes) =>
      run('seal', output(lengths.cipherText + 33 + (message.length | 15)), message, message.length, key, {
        random,
      }),
    /** The second buffer is the length, with room for the host's size_t. */
    open: (sealed: Bytes, key: Bytes, room = Math.max(0, sealed.length - lengths.cipherText - 33)) =>
      run('open', output(room), room, new Uint8Array(8).fill(0xa5, 0, 4), sealed, sealed.length, key),
  };
}

async function measure(set: string): Promise<Measurement[]> {
  const kem = findKem(set) as HybridKem;
  const measurements: Measurement[] = [];
  const plain = await onCortexM4(set, VERBS);
  const whole = seals(set) ? await onCortexM4(set, verbsOf(set)) : plain;
  const device = mdpcCalls(set, async (operation, ...args): Promise<Result['buffers']> => {
    const { status, buffers, cost } = await (VERBS.includes(operation) ? plain : whole).call(
      operation,
      ...args,
    );
    assert.equal(status, 'OK');
    measurements.push({ operation, ...cost, paper: PAPERS[set]?.[operation], note: noteOn(set, operation) });
    return buffers;
  });
  const random = (): Uint8Array => randomBytes(kem.lengths.publicKey);
  const none = new Uint8Array();

  // Each side has a key pair. The emulator works on copies, so its secret key outlives the calls that wipe it.
  const [publicKey = none, secretKey = none] = await device.keygen(random());
  const peer = kem.keygen();

  const message = kem.textbook.decrypt(kem.encapsulate(peer.publicKey).cipherText, peer.secretKey);
  const [encrypted = none] = await device.encrypt(peer.publicKey, message, random());
  assert.deepEqual(kem.textbook.decrypt(encrypted, peer.secretKey), message);
  assert.deepEqual((await device.decrypt(kem.textbook.encrypt(publicKey, message), secretKey))[0], message);

  const [cipherText = none, secret] = await device.encapsulate(peer.publicKey, random());
  assert.deepEqual(kem.decapsulate(cipherText, peer.secretKey), secret);
  const sent = kem.encapsulate(publicKey);
  assert.deepEqual((await device.decapsulate(sent.cipherText, secretKey))[0], sent.sharedSecret);

  if (seals(set)) {
    const [sealed = none] = await device.seal(peer.publicKey, sent.sharedSecret, random());
    assert.deepEqual(await kem.loadSecretKey(peer.secretKey).open(sealed), sent.sharedSecret);
    const [opened = none, length = none] = await device.open(
      await kem.seal(publicKey, sent.sharedSecret),
      secretKey,
    );
    assert.deepEqual(opened.subarray(0, length[0]), sent.sharedSecret);
  }
  return measurements;
}

export const sets: FirmwareSet[] = Object.keys(PAPERS).map((name) => ({
  name,
  target: 'cortex-m4',
  measure: () => measure(name),
}));
