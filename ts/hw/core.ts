// What `loadCore` returns.

import { matchesSecret } from '../runtime/compare.ts';
import { refuseExtra, toOptions } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { toChoice, toInteger } from './checks.ts';
import type { Driver, Drivers, Job } from './design.ts';
import type { Device } from './device.ts';
import { example, FIELDS } from './example.ts';
import { Execution } from './execution.ts';
import { createRun } from './run.ts';
import { Signals } from './signals.ts';
import type { Core, Input, Operation } from './types.ts';

/** The bytes that a device's kept regions hold. */
type Kept = Map<number, Uint8Array>;

/** The job without the loads that the device holds already. It updates `kept` to what the job leaves. */
function withoutKept<Name extends Operation>(job: Job<Name>, kept: Kept): Job<Name> {
  const loads = job.loads.filter(({ region, bytes }) => {
    const held = kept.get(region);
    return held === undefined || !matchesSecret(held, bytes);
  });
  for (const { region, bytes, isKept } of loads) {
    if (isKept) kept.set(region, bytes);
    else kept.delete(region);
  }
  for (const region of job.spoils ?? []) kept.delete(region);
  return { ...job, loads };
}

export function createCore(device: Device, drivers: Drivers): Core {
  const { core: name, size, parameters, paper } = device.model;
  const operations = Object.freeze(Object.keys(drivers) as Operation[]);
  const kept: Kept = new Map();
  let isBusy = false;

  const driverOf = <Name extends Operation>(operation: Name) =>
    drivers[toChoice(operation, operations, `operation of ${name}`)] as Driver<Name>;

  function toInput<Name extends Operation>(operation: Name, input: Input<Name>): Input<Name> {
    return toOptions(input ?? null, FIELDS[operation], operation) as Input<Name>;
  }

  function execute<Name extends Operation>(operation: Name, input: Input<Name>, isCopy: boolean) {
    const driver = driverOf(operation);
    const job = driver.prepare(toInput(operation, input));
    if (isCopy) return new Execution(device.copy(), driver.code, withoutKept(job, new Map(kept)));
    return new Execution(device, driver.code, withoutKept(job, kept));
  }

  /** `random` is the caller's code, and runs in mid-operation. */
  function refuseReentry(): void {
    if (isBusy) throw new KemError('ERR_ARGUMENT', `${name} is in mid-operation: random may not use it`);
  }

  function reset(): void {
    device.reset();
    kept.clear();
  }

  const core: Core = {
    name,
    size,
    operations,
    parameters: Object.freeze(
      Object.fromEntries(Object.entries(parameters).map(([key, value]) => [uncapitalize(key), value])),
    ),
    signals: new Signals(device).list,
    paper,

    run(operation, input, ...extra: unknown[]) {
      refuseExtra(extra, 'run');
      refuseReentry();
      const execution = execute(operation, input, false);
      isBusy = true;
      try {
        return execution.complete();
      } catch (error) {
        reset();
        throw error;
      } finally {
        isBusy = false;
      }
    },
    start(operation, input, ...extra: unknown[]) {
      refuseExtra(extra, 'start');
      refuseReentry();
      return createRun(execute(operation, input, true));
    },
    reset(...extra: unknown[]) {
      refuseExtra(extra, 'reset');
      refuseReentry();
      reset();
    },

    example(operation, seed, ...extra: unknown[]) {
      refuseExtra(extra, 'example');
      return example(operation, driverOf(operation), toInteger(seed, 'The seed'));
    },
    software(operation, input, ...extra: unknown[]) {
      refuseExtra(extra, 'software');
      return driverOf(operation).software(toInput(operation, input));
    },
  };
  return Object.freeze(core);
}

const uncapitalize = (word: string): string => word.replace(/^./, (letter) => letter.toLowerCase());
