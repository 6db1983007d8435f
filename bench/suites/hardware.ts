// Each core's cycles, and how long the simulator takes. A filter keeps the cores whose name contains it.

import { duration, printTable } from '../../tools/report.ts';
import { type Core, coreNames, loadCore, type Operation, type Phase } from '../../ts/hw/index.ts';

const SEEDS = 20;
const SEEKS = 20;
/** As in the paper, a mean key generation is one attempt that succeeds, and this many that fail the check. */
const FAILED_ATTEMPTS = 2.4;

const sum = (phases: Phase[]): number => phases.reduce((total, { cycles }) => total + cycles, 0);
const whole = (cycles: number): string => Math.round(cycles).toLocaleString('en-US');

function timed<Value>(work: () => Value): [Value, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

/** The measure that the core's paper uses. `runs` has the phases of each seed that ran to its end. */
function cyclesOf(operation: Operation, runs: Phase[][]): string {
  const [phases = []] = runs;
  const last = (name: string) => phases.findLastIndex((phase) => phase.name === name);
  if (operation === 'systemize') return phases.map(({ cycles }) => whole(cycles)).join('; ');
  if (last('pass') >= 0) {
    return `${whole(sum(phases.slice(0, 2)))}, then ${whole(sum(phases.slice(last('pass'))))} a pass`;
  }
  if (operation === 'keygen') {
    const failed = phases.slice(last('expand'), last('check') + 1);
    return whole(sum(phases.slice(last('expand'))) + FAILED_ATTEMPTS * sum(failed));
  }
  return whole(sum(runs.flat()) / runs.length);
}

function rowsOf(core: Core, operation: Operation): string[][] {
  const seeds = ['keygen', 'systemize'].includes(operation) ? 1 : SEEDS;
  const inputs = Array.from({ length: seeds }, (_, i) => core.example(operation, i + 1).input);
  const runs = inputs.map((input) => timed(() => core.run(operation, input)));

  core.reset();
  const input = inputs[0] as (typeof inputs)[0];
  const run = core.start(operation, input);
  const { cycles } = run.finish();
  const seeks = Array.from({ length: SEEKS }, (_, i) =>
    timed(() => run.seek(Math.floor(cycles * ((i * 0.618) % 1)))),
  );

  const slowest = (times: [unknown, number][]) => duration(Math.max(...times.map(([, ms]) => ms)));
  const name = `${core.name} ${operation}`;
  const measure = cyclesOf(
    operation,
    runs.map(([result]) => result.phases),
  );
  const rows = [[name, measure, slowest(runs), slowest(seeks)]];
  const again = () => core.run(operation, input).cycles;
  return operation === 'decapsulate'
    ? [...rows, [`${name}, key kept`, whole(Math.min(again(), again()))]]
    : rows;
}

export async function run(filters: string[]): Promise<void> {
  const rows = [];
  for (const name of coreNames) {
    if (filters.length > 0 && !filters.some((filter) => name.includes(filter))) continue;
    const core = await loadCore(name);
    rows.push(...core.operations.flatMap((operation) => rowsOf(core, operation)));
  }
  printTable(['Operation', 'Cycles', 'Slowest run', 'Slowest seek'], rows);
}
