// The simulator's API, on one core.
import { describe, expect, test } from 'vitest';
import { Execution } from '../../ts/hw/execution.ts';
import { HISTORY_BYTES, History } from '../../ts/hw/history.ts';
import { coreNames, loadCore } from '../../ts/hw/index.ts';
import { digest, junkCore, view } from './support.ts';

const refusal = (message, code = 'ERR_ARGUMENT') =>
  expect.objectContaining({ name: 'KemError', code, message: expect.stringMatching(message) });

const core = await loadCore('mdpc-decoder-parallel');
const { input, expected } = core.example('decrypt', 1);
const { cycles, phases } = core.run('decrypt', input);
const start = () => core.start('decrypt', input);

describe('the cursor', () => {
  test('steps both ways, and stops at either end', () => {
    const run = start();
    const visit = (distance) => [run.step(distance), run.cycle, run.done].slice(1);
    expect([undefined, 100, -1, -1000, 1e9, 5, -1].map(visit)).toEqual([
      [1, false],
      [101, false],
      [100, false],
      [0, false],
      [cycles, true],
      [cycles, true],
      [cycles - 1, false],
    ]);
  });

  test('finds at any cycle, in any order, what single steps found there', () => {
    const [stepped, seen] = [start(), []];
    for (; !stepped.done; stepped.step()) {
      if (stepped.cycle % 683 < 3 || stepped.cycle % 2048 === 0) seen.push(view(core, stepped));
    }
    const run = start();
    const order = seen.map((_, i) => seen[(i * 7919) % seen.length]);
    for (const place of [...order, ...seen.toReversed()]) {
      run.seek(place.cycle);
      expect(view(core, run)).toEqual(place);
    }
  });

  test('counts the phases that the RTL shows, once however often it passes', () => {
    const [run, counted] = [start(), []];
    const { states } = core.signals.find(({ name }) => name === 'phase');
    for (; !run.done; run.step()) {
      const name = states[run.read('phase')];
      if (counted.at(-1)?.name !== name) counted.push({ name, cycles: 0 });
      counted.at(-1).cycles++;
    }
    expect(counted).toEqual(phases);
    run.seek(10);
    expect(run.finish().phases).toEqual(phases);
  });

  test('runs to each event, also over cycles that it has seen', () => {
    const { name } = core.signals.find(({ kind }) => kind === 'event');
    const [run, stepped, found] = [start(), [], []];
    while (!run.done) {
      run.step();
      if (run.read(name)) stepped.push(run.cycle);
    }
    run.seek(0);
    expect([run.until(name, stepped[0] - 1), run.cycle]).toEqual([false, stepped[0] - 1]);
    while (run.until(name)) found.push(run.cycle);
    expect(found.length).toBeGreaterThan(0);
    expect(found).toEqual(stepped);
  });

  test('shows the same after the output has been read, and runs do not share a core', () => {
    const [run, other] = [start(), start()];
    run.seek(cycles);
    const last = view(core, run);
    core.run('decrypt', core.example('decrypt', 2).input);
    other.step(50);
    for (let again = 0; again < 2; again++) expect(digest(run.finish().output)).toBe(digest(expected));
    expect(view(core, run)).toEqual(last);
  });

  test('stays where it was if a seek is past the end', () => {
    const run = start();
    run.seek(77);
    expect(() => run.seek(cycles + 1)).toThrow(refusal(`no cycle ${cycles + 1}: .* ends at cycle ${cycles}`));
    expect(run.cycle).toBe(77);
  });
});

test('a memory reads as its words, joined', async () => {
  const light = await loadCore('mdpc-light-decoder');
  const run = light.start('decrypt', input);
  const memories = light.signals.filter(({ depth }) => depth > 2);
  expect(memories).not.toEqual([]);
  for (const { name, width, depth } of memories) {
    const words = run.readWords(name);
    expect(words).toHaveLength(depth);
    expect(run.read(name)).toBe(words.reduceRight((whole, word) => (whole << BigInt(width)) | word));
    expect(run.readWords(name, 1, 2)).toEqual(words.slice(1, 3));
    expect(() => run.readWords(name, 1, depth)).toThrow(refusal(`from 0 to ${depth - 1}, got ${depth}`));
  }
});

test('history stays under its cap, and replays truly after it has been thinned', async () => {
  const { core, device, drivers } = await junkCore('systemizer-hea', 'full');
  const execution = new Execution(device, 0, drivers.systemize.prepare(core.example('systemize', 1).input));
  const history = new History(execution);
  const states = new Map();
  for (let cycle = 1; !device.done; cycle += 30_011) {
    history.moveTo(cycle);
    states.set(execution.cycle, digest(device.simulation.state));
    expect(history.bytes).toBeLessThanOrEqual(HISTORY_BYTES);
  }
  expect((execution.cycle / 2048) * device.simulation.state.length).toBeGreaterThan(2 * HISTORY_BYTES);
  for (const [cycle, state] of [...states].reverse()) {
    history.moveTo(cycle);
    expect(digest(device.simulation.state)).toBe(state);
  }
});

describe('errors', () => {
  test.each([
    [() => loadCore('mdpc-encodr'), /no core named "mdpc-encodr"; did you mean mdpc-encoder\?/],
    [() => loadCore('constructor'), /no core named/],
    [() => loadCore(), /no core for undefined; the choices are/],
    [() => loadCore(coreNames[0], { size: 'tiny' }), /no size named "tiny"/],
    [() => loadCore(coreNames[0], 'toy'), /takes the options \{ size \}/],
    [() => core.run('encrypt', input), /no operation of mdpc-decoder-parallel named "encrypt"/],
    [() => core.run('decrypt'), /decrypt takes .*\{ cipherText, secretKey \}/],
    [() => core.run('decrypt', { ...input, ciphertext: 1 }), /"ciphertext"/],
    [() => core.example('decrypt', 1.5), /seed must be a whole number from 0, got 1.5/],
    [
      () => start().read('sindrome'),
      /no signal in mdpc-decoder-parallel named "sindrome"; did you mean syndrome/,
    ],
    [() => start().until('toString'), /no signal/],
    [() => start().seek(-1), /cycle must be a whole number from 0, got -1/],
    [() => start().seek('5'), /got a string/],
    [() => start().step(Number.NaN), /got NaN/],
    [() => start().step(1, 2), /an argument too many/],
    [() => start().trace({ from: 5, to: 4 }), /to must be a whole number from 5/],
    [() => start().trace({ to: cycles + 1 }), /no cycle/],
    [() => start().trace({ from: cycles + 1 }), /no cycle/],
    [() => start().trace({ signals: 'syndrome' }), /must be an array/],
    [() => start().trace({ signals: ['nothing'] }), /no signal/],
  ])('%s', async (call, message) => {
    await expect((async () => call())()).rejects.toEqual(refusal(message));
  });

  test('a key of another scheme is named for what it is', async () => {
    const { secretKey } = (await loadCore('niederreiter-decrypt')).example('decrypt', 1).input;
    expect(() => core.run('decrypt', { ...input, secretKey })).toThrow(
      refusal(/mdpcMcEliece4801 needs a secret key/, 'ERR_LENGTH'),
    );
  });

  test('a trace can be aborted, and leaves the cursor to its owner meanwhile', async () => {
    const [run, controller] = [start(), new AbortController()];
    run.seek(123);
    const onProgress = () => {
      run.step();
      controller.abort('enough');
    };
    await expect(run.trace({ signal: controller.signal, onProgress })).rejects.toBe('enough');
    expect(run.cycle).toBe(124);
  });
});
