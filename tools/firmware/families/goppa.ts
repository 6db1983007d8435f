// MicroEliece's two sets, on the AVR.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { goppaMcEliece2048, goppaNiederreiter2048, type TextbookKem } from '../../../ts/api/goppa/index.ts';
import { imageOf } from '../../../ts/cli/image/secret-image.ts';
import { type Observed, onAvr } from '../avr/index.ts';
import { type Device, type Memory, output, type Result } from '../device.ts';
import type { Cost, FirmwareSet, Measurement } from '../sets.ts';
import { workspaceOf } from '../targets.ts';

/** Tables 3 and 4 of the paper. */
const PAPER: Record<string, Cost> = {
  encrypt: { cycles: 14_406_080, ram: 512, flash: 684 },
  decrypt: { cycles: 19_751_094, ram: 12 * 1024, flash: Math.round(130.4 * 1024) },
};

const hasTrapdoor = (kem: TextbookKem): boolean => kem === goppaMcEliece2048;

export const verbsOf = (kem: TextbookKem): string[] => [
  ...(hasTrapdoor(kem) ? ['encrypt', 'decrypt'] : []),
  ...['encapsulate', 'decapsulate'],
];

/** A set's C functions, without their outputs and workspace. `random` is what the random callback gives. */
export function callsOf<Outcome extends Result>(kem: TextbookKem, call: Device<Outcome>['call']) {
  const workspace = { workspace: workspaceOf(kem.name) };
  const [sent, secret] = [output(kem.lengths.cipherText), output(kem.lengths.sharedSecret)];
  return {
    encrypt: (key: Memory, message: Uint8Array, random: Uint8Array) =>
      call('encrypt', sent, message, key, { random }, workspace),
    decrypt: (cipherText: Uint8Array, key: Memory) =>
      call('decrypt', output(kem.textbook.lengths.message), cipherText, key, workspace),
    encapsulate: (key: Memory, random: Uint8Array) =>
      call('encapsulate', sent, secret, key, { random }, workspace),
    decapsulate: (cipherText: Uint8Array, key: Memory) =>
      call('decapsulate', secret, cipherText, key, workspace),
  };
}

/** Runs a call of the library until its first draw succeeds, and gives that draw too. */
export function inOneDraw<Value>(call: (options: { random: (length: number) => Uint8Array }) => Value) {
  for (;;) {
    const draws: Uint8Array[] = [];
    const value = call({ random: (length) => draws[draws.push(randomBytes(length)) - 1] as Uint8Array });
    if (draws.length === 1) return { value, draw: draws[0] as Uint8Array };
  }
}

async function measure(kem: TextbookKem): Promise<Measurement[]> {
  const chip = await onAvr(kem.name, verbsOf(kem));
  const { publicKey, secretKey } = kem.keygen();
  const [ofPublic, ofSecret] = [{ memory: publicKey }, { memory: imageOf(kem, secretKey) }];

  /** The chip sends to the library, and the library sends something else to the chip. */
  async function exchange(call: Device<Observed>['call']): Promise<Map<string, Observed>> {
    const device = callsOf(kem, call);
    const results = new Map<string, Observed>();
    if (hasTrapdoor(kem)) {
      const message = new Uint8Array(randomBytes(kem.textbook.lengths.message)).fill(0, -1);
      const { draw } = inOneDraw((options) => kem.textbook.encrypt(publicKey, message, options));
      const sent = await device.encrypt(ofPublic, message, draw);
      assert.deepEqual(kem.textbook.decrypt(sent.buffers[0] as Uint8Array, secretKey), message);
      const received = await device.decrypt(kem.textbook.encrypt(publicKey, message), ofSecret);
      assert.deepEqual(received.buffers[0], message);
      results.set('encrypt', sent).set('decrypt', received);
    }
    const sent = await device.encapsulate(
      ofPublic,
      inOneDraw((options) => kem.encapsulate(publicKey, options)).draw,
    );
    assert.deepEqual(kem.decapsulate(sent.buffers[0] as Uint8Array, secretKey), sent.buffers[1]);
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
    const received = await device.decapsulate(cipherText, ofSecret);
    assert.deepEqual(received.buffers[0], sharedSecret);
    return results.set('encapsulate', sent).set('decapsulate', received);
  }

  const [direct, serial] = [await exchange(chip.call), await exchange(chip.callWithSpiFlash)];
  const slower = [...serial].map(([operation, { cost }]) => `${operation} ${(cost.cycles / 1e6).toFixed(2)}`);
  const note = `With reads as fast as a copy from SRAM. From SPI flash, in M cycles: ${slower.join(', ')}.`;
  return [...direct].map(([operation, { cost }]) => ({
    operation,
    ...cost,
    ...(operation in PAPER && { paper: PAPER[operation] }),
    note,
  }));
}

export const sets: FirmwareSet[] = [goppaMcEliece2048, goppaNiederreiter2048].map((kem) => ({
  name: kem.name,
  target: 'avr',
  measure: () => measure(kem),
}));
