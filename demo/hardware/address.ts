// The page's state in its address. Inputs come from a public seed, so the address holds no secret.
import type { Operation } from 'codekem/hw';
import type { Walkthrough } from './description.ts';
import type { Setup } from './engine/messages.ts';

/** Where the cursor is. Without a cycle, it is at the start of the chapter. */
export interface Place {
  readonly chapter?: string;
  readonly cycle?: number;
}

export const MOST_SEED = 2 ** 32 - 1;

export function wholeNumber(text: string, name: string, most = Number.MAX_SAFE_INTEGER): number {
  if (!/^\d+$/.test(text)) throw new Error(`The ${name} must be a whole number, not "${text}".`);
  if (Number(text) > most) throw new Error(`The ${name} must be at most ${most}, not ${text}.`);
  return Number(text);
}

/** A list such as `3, 17`. */
export function readPositions(text: string, most?: number): number[] {
  const positions = text.split(/[\s,]+/).filter((part) => part !== '');
  return [...new Set(positions.map((part) => wholeNumber(part, 'position of a bit', most)))];
}

export function oneOf<Name extends string>(text: string, name: string, choices: readonly Name[]): Name {
  const choice = choices.find((known) => known === text);
  if (choice === undefined)
    throw new Error(`The ${name} must be one of ${choices.join(', ')}; not "${text}".`);
  return choice;
}

/** Throws on a value that is wrong whatever the simulation shows. */
export function readAddress(query: URLSearchParams, core: string, walkthrough: Walkthrough): [Setup, Place] {
  const operations = Object.keys(walkthrough.stories) as Operation[];
  const cycle = query.get('cycle');
  const setup: Setup = {
    core,
    size: oneOf(query.get('size') ?? 'toy', 'size', ['toy', 'full']),
    operation: oneOf(query.get('operation') ?? operations[0] ?? '', 'operation', operations),
    scenario: query.get('case') ?? undefined,
    seed: wholeNumber(query.get('seed') ?? '1', 'seed', MOST_SEED),
    flips: readPositions(query.get('flip') ?? ''),
  };
  const chapter = query.get('chapter') ?? undefined;
  return [setup, { chapter, cycle: cycle === null ? undefined : wholeNumber(cycle, 'cycle') }];
}

export function writeAddress({ core, size, operation, scenario, seed, flips }: Setup, place: Place): string {
  const fields = { core, size, operation, case: scenario, seed, flip: flips.join() || undefined, ...place };
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, `${value}`]],
  );
  return `?${new URLSearchParams(given)}`.replaceAll('%2C', ',');
}
