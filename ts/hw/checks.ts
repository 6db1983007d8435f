// Checks the simulator's own arguments. A core's driver checks its input.
import { describe } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { suggest } from '../support/suggest.ts';

export function toChoice<Choice extends string>(
  value: unknown,
  choices: readonly Choice[],
  what: string,
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const isText = typeof value === 'string';
  const given = isText ? `named ${JSON.stringify(value.slice(0, 40))}` : `for ${describe(value)}`;
  throw new KemError(
    'ERR_ARGUMENT',
    `There is no ${what} ${given}; ${suggest(isText ? value : '', choices)}`,
  );
}

export function toInteger(value: unknown, what: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  const from = least > -Number.MAX_SAFE_INTEGER ? ` from ${least}` : '';
  const to = most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : '';
  const given = typeof value === 'number' ? value : describe(value);
  throw new KemError('ERR_ARGUMENT', `${what} must be a whole number${from}${to}, got ${given}`);
}

export function pastTheEnd(cycle: number, last: number): KemError {
  return new KemError('ERR_ARGUMENT', `There is no cycle ${cycle}: the operation ends at cycle ${last}`);
}
