// What the package's own host does to a bare core, as steps for replay.py.
import { deepStrictEqual } from 'node:assert';
import { junkCore } from '../../../hw/support.ts';
import { hex } from '../../../support/bytes.ts';

/** The low half of the identification register, and the parameters that follow it, as the manual has them. */
const IDENTITIES = {
  mdpc_encoder: [1, 'R'],
  mdpc_decoder: [2, 'R', 'D', 'T', 'Trees'],
  mdpc_light_encoder: [3, 'R'],
  mdpc_light_decoder: [4, 'R', 'D', 'T'],
  microeliece_encrypt: [5, 'M', 'N', 'T'],
  microeliece_decrypt: [6, 'M', 'N', 'T'],
  niederreiter_encrypt: [7, 'M', 'N', 'T', 'MessageBytes'],
  niederreiter_decrypt: [8, 'M', 'N', 'T', 'MessageBytes'],
  systemizer_core: [9, 'Rows', 'Columns', 'S', 'Variant'],
  classic_kem: [10, 'M', 'N', 'T', 'S'],
};
const STATUS = { request: 2, done: 4, failed: 8 };

function record(device) {
  const steps = [];
  const after = (method, note) => {
    const original = device[method].bind(device);
    device[method] = (...args) => {
      const result = original(...args);
      note(result, ...args);
      return result;
    };
  };
  after('load', (_, loads) => steps.push(...loads.map(({ region, bytes }) => ['load', region, hex(bytes)])));
  after('read', (bytes, region) => steps.push(['unload', region, hex(bytes)]));
  const status = () =>
    device.isWaiting ? STATUS.request : STATUS.done | (device.failed ? STATUS.failed : 0);
  after('start', (_, operation) => steps.push(['run', operation, 0, status()]));
  after('resume', () => steps.push(['run', 0, 0, status()]));
  after('advance', (cycles) => {
    const [, operation, before] = steps.pop();
    steps.push(['run', operation, before + cycles, status()]);
  });
  return steps;
}

/** Marks the transfers that reach their window's end, which are the longest of their kind. */
function markWhole(steps) {
  const isWhole = ([kind, region, data]) =>
    steps.every((other) => other[0] !== kind || other[1] !== region || other[2].length <= data.length);
  return steps.map((step) => (step[0] === 'run' ? step : [...step, isWhole(step)]));
}

/** Each operation on the seeds' examples. What the steps read back is what the library computes. */
export async function scriptFor({ core: name, size, top, parameters }, seeds) {
  const { core, device } = await junkCore(name, size);
  const steps = record(device);
  for (const seed of seeds) {
    for (const operation of core.operations) {
      const { input, expected } = core.example(operation, seed);
      deepStrictEqual(core.run(operation, input).output, expected);
    }
  }
  const [id, ...shown] = IDENTITIES[top];
  return {
    id: 0x434b0000 + id,
    parameters: [0, 1, 2, 3].map((index) => parameters[shown[index]] ?? 0),
    steps: markWhole(steps),
  };
}
