import { loadCore } from 'codekem/hw';
import { expect, test } from 'vitest';
import { Session } from '../../demo/hardware/engine/session.ts';

const setup = { core: 'mdpc-decoder-parallel', size: 'full', operation: 'decrypt', seed: 3, flips: [] };
const proceed = async () => {};
const session = await Session.open(setup);
const [report] = await session.explore(proceed);
const core = await loadCore(setup.core);
const run = core.start('decrypt', core.example('decrypt', setup.seed).input);

function replay(signal, from, to) {
  return Array.from({ length: to + 1 - from }, (_, i) => {
    run.seek(from + i);
    return Number(run.read(signal));
  });
}

test('the timeline marks every event, and each can be run to', async () => {
  const flips = replay('flip', 0, report.cycles).flatMap((value, cycle) => (value ? [cycle] : []));
  expect(flips.length).toBeGreaterThanOrEqual(80);
  expect(report.marks).toEqual(flips);
  const found = [];
  for (const after of [0, flips[40], flips.at(-1)]) found.push(await session.find('flip', after, proceed));
  expect(found).toEqual([flips[0], flips[41], undefined]);
});

test.each([9000, 6000, 6007])('the waveforms and the counter at cycle %i are replayed exactly', (cycle) => {
  const window = { from: cycle - 10, to: cycle + 21 };
  const { waves, runs } = session.frame({ cycle, window });
  const { stretches } = waves.find(({ signal }) => signal === 'count1');
  const drawn = stretches.flatMap(({ from, to, text }) => Array(to - from).fill(Number(text)));
  expect(drawn).toEqual(replay('count1', window.from, window.to));
  const { values } = runs[0].pictures.find(({ kind }) => kind === 'counter');
  expect(values).toEqual(replay('count0', cycle - 31, cycle));
});

test('in a rush, the waveforms end at the cursor', () => {
  const { waves } = session.frame({ cycle: 500, window: { from: 400, to: 600 }, isRushing: true });
  expect(waves[0].stretches).toEqual([{ from: 400, to: 501, isZero: false, text: 'Syndrome' }]);
});

test('a cancel ends the simulation at its next pause', async () => {
  const cancelled = await Session.open(setup);
  const exploring = cancelled.explore(async ([{ cycles }]) => {
    throw new Error(`Cancelled at ${cycles}`);
  });
  await expect(exploring).rejects.toThrow('Cancelled at 1024');
});

test('a case or a bit that does not exist is refused', async () => {
  await expect(Session.open({ ...setup, flips: [9602] })).rejects.toThrow('the last is 9601');
  await expect(Session.open({ ...setup, scenario: 'constructor' })).rejects.toThrow('no case called');
});
