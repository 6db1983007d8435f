import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Core, Input, Operation, Result, Size, TraceOptions } from '../../hw/index.ts';
import { coreNames, loadCore } from '../../hw/index.ts';
import { type Arguments, toWhole } from '../command.ts';
import { about, Failure, quote, UsageError } from '../failure.ts';
import { allOrNothing, checkNewFile } from '../new-files.ts';
import { SHARED_MODE } from '../output.ts';
import { print } from '../standard-streams.ts';
import { heading, report } from './report.ts';

/** Prints a result, and fails unless it is the software's. */
async function check(
  core: Core,
  operation: Operation,
  input: Input<Operation>,
  result: Result,
  remark?: string,
) {
  const agrees = isDeepStrictEqual(result.output, core.software(operation, input));
  await print(`\n${report(core, operation, result, remark)}`);
  if (!agrees) throw new Failure(`${core.name}'s ${operation} differs from the software's`);
  await print('The output agrees with the software.\n');
}

/** A key or ciphertext that the core has made replaces the example's in the operations that follow. */
async function runInTurn(core: Core, operations: readonly Operation[], seed: number): Promise<void> {
  const made: Record<string, unknown> = {};
  for (const operation of operations) {
    const fields = Object.entries(core.example(operation, seed).input);
    const input = Object.fromEntries(
      fields.map(([name, value]) => [name, made[name] ?? value]),
    ) as Input<Operation>;
    const run = (): Result => core.run(operation, input);
    const result = run();
    await check(core, operation, input, result);
    if (!(result.output instanceof Uint8Array)) Object.assign(made, result.output);
    if (operation === 'decapsulate') await check(core, operation, input, run(), 'with the key kept');
  }
}

async function runTraced(core: Core, operation: Operation, seed: number, path: string, window: TraceOptions) {
  await checkNewFile(path);
  const { input } = core.example(operation, seed);
  const run = core.start(operation, input);
  const waveform = await run.trace(window);
  await about(quote(path), () =>
    allOrNothing((create) => create(path, SHARED_MODE, (file) => writeFileSync(file, waveform))),
  );
  await check(core, operation, input, run.finish());
  await print(`The waveform is in ${quote(path)}.\n`);
}

export async function runSim({ options, operand }: Arguments): Promise<void> {
  const text = (flag: string) => options[flag]?.[0];
  const whole = (flag: string) => options[flag] && toWhole(options[flag][0], flag);
  if (operand === undefined) {
    if (Object.keys(options).length > 0) throw new UsageError('CORE is missing; codekem sim lists the cores');
    return print(coreNames.map((name) => `${name}\n`).join(''));
  }
  const [seed, path] = [whole('seed') ?? 1, text('trace')];
  const window = { from: whole('from'), to: whole('to'), signals: text('signals')?.split(',') };
  const stray = Object.keys(window).find((flag) => options[flag]);
  if (path === undefined && stray) throw new UsageError(`--${stray} needs --trace`);

  const core = await loadCore(operand, { size: text('size') as Size | undefined });
  const operations = (options.operation as Operation[] | undefined) ?? core.operations;
  if (path !== undefined && operations.length > 1) {
    throw new UsageError(`--trace needs an --operation of ${core.name}: ${operations.join(', ')}`);
  }
  await print(heading(core, seed));
  if (path === undefined) return runInTurn(core, operations, seed);
  return runTraced(core, operations[0] as Operation, seed, path, window);
}
