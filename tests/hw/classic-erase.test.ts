// Operation 3 of the joint Classic McEliece design, which only the port offers.
import { describe, expect, test } from 'vitest';
import { range } from '../classic/model.ts';
import { CORES } from './classic-support.ts';
import { digest, junkCore } from './support.ts';

const ERASE = 3;
const ERASING = 20;

/** Returns the cycles that it took. The pins are part of the state, so they are left in one position. */
function erase(device) {
  device.load([{ region: 15, bytes: new Uint8Array(4) }]);
  device.start(ERASE);
  const [phase] = device.simulation.port('phase_o').bytes;
  const cycles = device.advance(1_000_000);
  expect([phase, device.done, device.failed]).toEqual([ERASING, true, false]);
  return cycles;
}

const stateOf = (device) => digest(device.simulation.state);

/** Every operation, so that every block has held this seed's secrets. */
function use(core, seed) {
  const { publicKey, secretKey } = core.run('keygen', core.example('keygen', seed).input).output;
  const { random } = core.example('encapsulate', seed).input;
  const { cipherText, sharedSecret } = core.run('encapsulate', { publicKey, random }).output;
  expect(core.run('decapsulate', { cipherText, secretKey }).output).toEqual(sharedSecret);
}

test.each([
  ['mceliece348864-light', 'toy', 520],
  ['mceliece348864-fast', 'toy', 520],
  ['mceliece348864-fast', 'full', 42_248],
])('%s at %s size is in one state after an erase, whatever its key was', async (name, size, cycles) => {
  const [first, second] = [await junkCore(name, size), await junkCore(name, size)];
  use(first.core, 1);
  use(second.core, 2);
  expect(stateOf(first.device)).not.toBe(stateOf(second.device));
  expect([erase(first.device), erase(second.device)]).toEqual([cycles, cycles]);
  expect(stateOf(first.device)).toBe(stateOf(second.device));
});

describe.each(CORES)('%s', (name) => {
  test('is in the state of a core that never had a key, wherever a reset stopped it', async () => {
    const fresh = await junkCore(name, 'toy');
    erase(fresh.device);
    const { core, device, drivers } = await junkCore(name, 'toy');
    for (const operation of core.operations) {
      const { input } = core.example(operation, 3);
      const { cycles } = core.run(operation, input);
      for (const stop of range(60).map((i) => Math.ceil((cycles * i) / 60))) {
        const job = drivers[operation].prepare(input);
        device.load(job.loads);
        device.start(drivers[operation].code);
        if (device.isWaiting) device.load(job.serve());
        if (device.isWaiting) device.resume();
        for (let left = stop; left > 0; ) left -= device.advance(left);
        device.reset();
        erase(device);
        expect(stateOf(device), `${operation}, cycle ${stop}`).toBe(stateOf(fresh.device));
      }
    }
  });

  test('does not call an erase done if a reset stopped it', async () => {
    const { device } = await junkCore(name, 'toy');
    device.start(ERASE);
    device.advance(100);
    device.reset();
    expect([device.advance(1000), device.done]).toEqual([1000, false]);
    expect(erase(device)).toBe(520);
  });

  test('holds only zeros after an erase, and works as before', async () => {
    const { core, device } = await junkCore(name, 'toy');
    use(core, 4);
    erase(device);
    const memories = Object.values(device.model.signals).filter(({ path }) => path.endsWith('mem'));
    expect(memories.length).toBeGreaterThan(10);
    const isFilled = ({ path }) => device.simulation.variable(path).bytes.some((byte) => byte !== 0);
    expect(memories.filter(isFilled)).toEqual([]);
    use(core, 5);
  });
});
