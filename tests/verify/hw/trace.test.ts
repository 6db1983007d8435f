// GTKWave's own reader must find in a waveform what the simulator showed.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, test } from 'vitest';
import { loadCore } from '../../../ts/hw/index.ts';

const folder = mkdtempSync(`${tmpdir()}/codekem-trace-`);
afterAll(() => rmSync(folder, { recursive: true }));

/** Yields each unit of time with all values as they then stand. */
function* timeSteps(waveform) {
  writeFileSync(`${folder}/trace.fst`, waveform);
  const text = execFileSync('fst2vcd', [`${folder}/trace.fst`], { encoding: 'latin1', maxBuffer: 2 ** 29 });
  const names = new Map(
    [...text.matchAll(/^\$var wire \d+ (\S+) (\S+)/gm)].map(([, id, name]) => [id, name]),
  );
  const values = {};
  // Values before the first time stamp are those of time 0. They are unknown if the waveform starts later.
  for (const step of text.replace('$enddefinitions $end', '#0').split(/^#/m).slice(1)) {
    for (const [, bit, bits, id] of step.matchAll(/\n(?:([01])|b([01]+) )(\S+)/g)) {
      values[names.get(id)] = BigInt(`0b${bit ?? bits}`);
    }
    if ('clk' in values) yield [Number.parseInt(step, 10), values];
  }
}

/** Returns the cycles that the waveform covers. */
async function compare(run, options, wires) {
  const [cycles, faults] = [[], []];
  for (const [time, values] of timeSteps(await run.trace(options))) {
    run.seek(time >> 1);
    if (time % 2 === 0) cycles.push(run.cycle);
    for (const [name, value] of Object.entries({ clk: BigInt(1 - (time % 2)), ...wires() })) {
      if (values[name] !== value) faults.push(`${name} at ${time}`);
    }
  }
  expect(faults.slice(0, 5)).toEqual([]);
  return { first: cycles[0], last: cycles.at(-1), count: cycles.length };
}

async function start(name, size) {
  const core = await loadCore(name, { size });
  const run = core.start(core.operations[0], core.example(core.operations[0], 1).input);
  const registers = core.signals.filter(({ depth }) => depth === 1).map(({ name }) => name);
  return { core, run, wires: () => Object.fromEntries(registers.map((name) => [name, run.read(name)])) };
}

// The first has more changes than one block of the file holds.
test.each([
  ['mdpc-decoder-parallel', 'full'],
  ['niederreiter-decrypt', 'toy'],
  ['systemizer-hea', 'toy'],
])('a whole run of %s at %s size', async (name, size) => {
  const { run, wires } = await start(name, size);
  const { cycles } = run.finish();
  expect(await compare(run, undefined, wires)).toEqual({ first: 0, last: cycles, count: cycles + 1 });
});

test.each([
  [0, 0],
  [9, 9],
  [20, 60],
])('cycles %i to %i', async (from, to) => {
  const { run, wires } = await start('mdpc-light-encoder', 'toy');
  expect(await compare(run, { from, to }, wires)).toEqual({ first: from, last: to, count: to - from + 1 });
});

test('a memory, word by word', async () => {
  const { core, run } = await start('mdpc-light-encoder', 'toy');
  const { name } = core.signals.find(({ depth }) => depth > 1);
  const wires = () => Object.fromEntries(run.readWords(name).map((word, i) => [`${name}(${i})`, word]));
  expect(await compare(run, { signals: [name], to: 50 }, wires)).toMatchObject({ count: 51 });
});
