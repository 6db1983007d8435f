import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { hqc1v51, hqc3v51, hqc5v51, type Kem } from '../../../ts/api/index.ts';
import { onCortexM4 } from '../cortex-m4/index.ts';
import { type Argument, output } from '../device.ts';
import type { FirmwareSet, Measurement } from '../sets.ts';
import { workspaceOf } from '../targets.ts';

export const VERBS = ['keygen', 'get_public_key', 'encapsulate', 'decapsulate'] as const;

type Call = (...inputs: [Uint8Array, Uint8Array]) => [verb: string, ...args: Argument[]];

/** The verb and arguments of each of a set's functions, given its inputs. */
export function callsOf({ name, lengths }: Kem) {
  const workspace = { workspace: workspaceOf(name) };
  const publicKey = output(lengths.publicKey);
  const secretKey = output(lengths.secretKey);
  const cipherText = output(lengths.cipherText);
  const sharedSecret = output(lengths.sharedSecret);
  return {
    keygen: (random) => ['keygen', publicKey, secretKey, { random }, workspace],
    getPublicKey: (key) => ['get_public_key', publicKey, key, workspace],
    encapsulate: (key, random) => ['encapsulate', cipherText, sharedSecret, key, { random }, workspace],
    decapsulate: (received, key) => ['decapsulate', sharedSecret, received, key, workspace],
  } satisfies Record<string, Call>;
}

async function measure(kem: Kem): Promise<Measurement[]> {
  const chip = await onCortexM4(kem.name, [...VERBS]);
  const calls = callsOf(kem);

  // The library sends to the chip.
  const made = await chip.call(...calls.keygen(randomBytes(kem.lengths.seed)));
  const [publicKey, secretKey] = made.buffers;
  assert(publicKey && secretKey);
  const sent = kem.encapsulate(publicKey);
  const received = await chip.call(...calls.decapsulate(sent.cipherText, secretKey));
  assert.deepEqual(received.buffers[0], sent.sharedSecret);

  // The chip sends to the library.
  const server = kem.keygen();
  const answered = await chip.call(...calls.encapsulate(server.publicKey, randomBytes(64)));
  const [cipherText, sharedSecret] = answered.buffers;
  assert(cipherText);
  assert.deepEqual(kem.decapsulate(cipherText, server.secretKey), sharedSecret);

  return [
    { operation: 'keygen', ...made.cost },
    { operation: 'encapsulate', ...answered.cost },
    { operation: 'decapsulate', ...received.cost },
  ];
}

export const sets: FirmwareSet[] = [hqc1v51, hqc3v51, hqc5v51].map((kem) => ({
  name: kem.name,
  target: 'cortex-m4',
  measure: () => measure(kem),
}));
