// Where things are in a simulation that has ended.
import type { Size } from 'codekem/hw';
import { count } from '../shell/format.ts';
import type { Place } from './address.ts';
import type { Story } from './description.ts';
import type { Course } from './engine/messages.ts';
import { chaptersOf, placePhases } from './engine/story.ts';

export const lastCycle = (courses: readonly Course[]): number =>
  Math.max(0, ...courses.map(({ cycles }) => cycles));

/** A chapter's first cycle, unless the first run never comes to its phase. */
export function startOf(chapter: string, courses: readonly Course[]): number | undefined {
  if (chapter === 'opening') return 0;
  if (chapter === 'ending') return lastCycle(courses);
  return placePhases(courses[0]?.phases ?? []).find(({ name }) => name === chapter)?.from;
}

/** The cursor for a place in an address, with a message if there is no such place. */
export function locate(place: Place, story: Story, courses: readonly Course[]) {
  const last = lastCycle(courses);
  const { chapter = place.cycle === undefined ? 'opening' : undefined } = place;
  if (chapter !== undefined && !chaptersOf(story).has(chapter)) {
    return { cycle: 0, chapter: 'opening', error: `This walkthrough has no chapter called "${chapter}".` };
  }
  const cycle = place.cycle ?? startOf(chapter ?? '', courses) ?? 0;
  if (cycle > last) {
    const error = `There is no cycle ${count(cycle)}: this operation ends at cycle ${count(last)}.`;
    return { cycle: last, chapter: undefined, error };
  }
  // Where the two disagree, the cycle decides. Only a chapter that has no cycles is read at any.
  const start = startOf(chapter ?? '', courses);
  return { cycle, chapter: start === undefined || start === cycle ? chapter : undefined };
}

/** Cycles a second, up to a speed that takes a few seconds over the whole. */
export function speedsFor(cycles: number): number[] {
  const speeds = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);
  return speeds.filter((speed) => speed <= Math.max(20, cycles / 2));
}

/** The user's choice, if it is on offer. Else a toy plays slowly enough to follow, and a real size in a minute. */
export function speedFor(size: Size, cycles: number, chosen?: number): number {
  const wanted = chosen ?? Math.max(5, cycles / (size === 'toy' ? 200 : 30));
  return speedsFor(cycles).findLast((speed) => speed <= wanted) ?? 1;
}
