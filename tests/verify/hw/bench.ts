// A bench for one block: any module of hw/rtl, with its ports driven from here.
import { readFileSync } from 'node:fs';
import { readSource, sourcesOf, withoutComments } from '../../../tools/hw/sources.ts';
import { buildSimulator } from '../../../tools/hw/verilate.ts';
import { readWord, Simulation } from '../../../ts/runtime/simulation.ts';

/** The block starts with its inputs low and junk in its registers. `visible` lists inner variables for `get`. */
export async function bench(top, parameters = {}, visible = [], level) {
  const code = readFileSync(await buildSimulator([{ name: top, top, parameters, visible, level }]));
  const [header] = withoutComments(readSource(sourcesOf(top).at(-1))).split(/^\);/m);
  const simulation = new Simulation(new WebAssembly.Module(code)).create(
    top,
    top,
    header.match(/\b\w+_i\b/g),
    1,
  );

  const found = new Map();
  function find(name) {
    if (!found.has(name))
      found.set(name, /^\w+_[io]$/.test(name) ? simulation.port(name) : simulation.variable(name));
    return found.get(name);
  }

  return {
    /** Values are numbers, booleans or bigints. */
    set(inputs) {
      for (const [name, value] of Object.entries(inputs)) {
        const { bytes, width } = find(name);
        const bits = BigInt(value);
        if (bits >> BigInt(width) !== 0n)
          throw new RangeError(`${value} does not fit the ${width} bits of ${name}`);
        bytes.set(Buffer.from(bits.toString(16).padStart(2 * bytes.length, '0'), 'hex').reverse());
      }
      simulation.settle();
    },
    get: (name, word = 0) => readWord(find(name), word),
    tick(cycles = 1) {
      for (let i = 0; i < cycles; i++) simulation.tick();
    },
  };
}
