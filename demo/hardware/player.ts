// The page's side of a simulation: the one cursor, and all that moves it.
import type { CallOptions, Remote } from '../shell/calls.ts';
import { count } from '../shell/format.ts';
import type { Place } from './address.ts';
import type { Story, Walkthrough } from './description.ts';
import type { Course, Frame, Outline, Query, Report, Setup } from './engine/messages.ts';
import { placePhases, storyOf } from './engine/story.ts';
import { lastCycle, locate, speedFor, startOf } from './places.ts';
import type { Handlers } from './worker.ts';

/** Cycles in the waveforms' window. */
export const SPAN = { least: 8, first: 16, most: 4096 };
/** Above this many cycles a second, the waveforms end at the cursor. */
const RUSH = 50;

/** A simulation that is on the screen. It has reports once all its runs have ended. */
export interface Shown {
  readonly setup: Setup;
  readonly outline: Outline;
  readonly story: Story;
  readonly courses: readonly Course[];
  readonly reports?: readonly Report[];
  readonly frame: Frame;
}

export interface State {
  /** The one that was asked for, which may not be shown yet. */
  readonly setup: Setup;
  readonly shown?: Shown;
  readonly isReady: boolean;
  /** The cursor, which the frame follows as fast as it can. */
  readonly cycle: number;
  /** A chapter that was chosen, until the cursor moves. */
  readonly chapter?: string;
  readonly block?: string;
  readonly from: number;
  readonly span: number;
  readonly isPlaying: boolean;
  /** Cycles a second. */
  readonly speed: number;
  readonly work?: { readonly label: string; readonly fraction?: number };
  readonly message?: string;
  readonly error?: string;
}

export class Player {
  state: State;
  onChange = (_: State) => {};
  readonly #worker: Remote<Handlers>;
  readonly #walkthrough: Walkthrough;
  #job = new AbortController();
  #isFetching = false;
  #fetched = '';
  #animation = 0;
  #chosenSpeed: number | undefined;

  constructor(worker: Remote<Handlers>, walkthrough: Walkthrough, setup: Setup) {
    this.#worker = worker;
    this.#walkthrough = walkthrough;
    this.state = { setup, isReady: false, cycle: 0, from: 0, span: SPAN.first, isPlaying: false, speed: 1 };
  }

  get last(): number {
    return lastCycle(this.state.shown?.courses ?? []);
  }

  /** Simulates to the end, which gives the timeline and the result, and then goes to a place. */
  load(setup: Setup, place: Place): Promise<void> {
    this.#update({ setup, isReady: false });
    return this.#work('Loading the simulator', async ({ signal }) => {
      const outline = await this.#worker.open(setup, { signal });
      const story = storyOf(this.#walkthrough, setup.operation, outline.parameters);
      const window = { from: 0, to: this.state.span - 1 };
      const frame = await this.#worker.frame({ cycle: 0, window, isOpening: true }, { signal });
      const started = performance.now();
      const onProgress = (courses: Course[]) => {
        // A short simulation replaces the last one in a single step, without a flicker.
        if (performance.now() - started < 200) return;
        const work = { label: `Simulating: ${count(lastCycle(courses))} cycles` };
        this.#update({
          shown: { setup, outline, story, courses, frame },
          cycle: 0,
          chapter: 'opening',
          work,
        });
      };
      const reports = await this.#worker.explore(undefined, { signal, onProgress });
      const cursor = { ...locate(place, story, reports), block: undefined };
      const from = this.#windowAround(cursor.cycle, this.state.span, lastCycle(reports));
      const query = queryOf({ ...this.state, ...cursor, from });
      const placed = await this.#worker.frame(query, { signal });
      this.#fetched = JSON.stringify(query);
      const shown = { setup, outline, story, courses: reports, reports, frame: placed };
      const speed = speedFor(setup.size, lastCycle(reports), this.#chosenSpeed);
      this.#update({ ...cursor, from, shown, speed, isReady: true });
    });
  }

  goTo(cycle: number, chapter?: string): void {
    if (!this.state.isReady) return;
    this.#job.abort();
    this.#move(cycle, { chapter, isPlaying: false, work: undefined, message: undefined });
  }

  step(cycles: number): void {
    this.goTo(this.state.cycle + cycles);
  }

  /** To the start of the next stretch of a phase, or of the last one that has begun. */
  jump(direction: 1 | -1): void {
    const { shown, cycle } = this.state;
    const starts = (shown?.courses ?? []).flatMap(({ phases, cycles }) => [
      ...placePhases(phases).map(({ from }) => from),
      cycles,
    ]);
    if (direction > 0) this.goTo(Math.min(this.last, ...starts.filter((start) => start > cycle)));
    else this.goTo(Math.max(0, ...starts.filter((start) => start < cycle)));
  }

  openChapter(chapter: string): void {
    const { shown, isReady, cycle } = this.state;
    if (!shown) return;
    if (!isReady) this.#update({ chapter });
    else this.goTo(startOf(chapter, shown.courses) ?? cycle, chapter);
    this.#update({ block: undefined });
  }

  select(block: string): void {
    this.#update({ block });
  }

  zoom(factor: number): void {
    const span = Math.min(SPAN.most, Math.max(SPAN.least, this.state.span * factor));
    this.#update({ span, from: this.#windowAround(this.state.cycle, span, this.last) });
  }

  setSpeed(speed: number): void {
    this.#chosenSpeed = speed;
    this.#update({ speed });
  }

  togglePlay(): void {
    const { isPlaying, isReady, cycle } = this.state;
    if (!isReady) return;
    this.goTo(!isPlaying && cycle === this.last ? 0 : cycle);
    if (isPlaying) return;
    this.#update({ isPlaying: true });

    let [before, owed] = [performance.now(), 0];
    const tick = () => {
      if (!this.state.isPlaying) return;
      const now = performance.now();
      // A worker that cannot keep up slows the playback, and is never given a backlog.
      owed = Math.min(owed + ((now - before) / 1000) * this.state.speed, Math.max(1, this.state.speed / 20));
      before = now;
      if (owed >= 1 && !this.#isFetching) {
        const next = this.state.cycle + Math.floor(owed);
        owed %= 1;
        this.#move(next, { isPlaying: next < this.last });
      }
      this.#animation = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.#animation);
    tick();
  }

  async runTo(event: string, noun: string): Promise<void> {
    if (!this.state.isReady) return;
    const after = this.state.cycle;
    await this.#work(`Looking for the next ${noun}`, async (options) => {
      const cycle = await this.#worker.find({ event, after }, options);
      if (cycle === undefined) this.#update({ message: `No ${noun} comes after cycle ${count(after)}.` });
      else this.#move(cycle, { chapter: undefined });
    });
  }

  /** Hands over the first run's waveform: of the window, or of all its cycles. */
  trace(isWhole: boolean, receive: (file: Uint8Array<ArrayBuffer>) => void): Promise<void> {
    const { from, span, shown } = this.state;
    const last = shown?.courses[0]?.cycles ?? 0;
    const window = isWhole
      ? { from: 0, to: last }
      : { from: Math.min(from, last), to: Math.min(from + span - 1, last) };
    return this.#work('Writing the waveform', async (options) =>
      receive(await this.#worker.trace(window, options)),
    );
  }

  cancel(): void {
    this.#job.abort();
    this.#update({ work: undefined, message: 'Cancelled.' });
  }

  /** One long job at a time. By default its progress is a cycle. */
  async #work(label: string, job: (options: Required<CallOptions<number>>) => Promise<void>): Promise<void> {
    this.#job.abort();
    this.#job = new AbortController();
    const { signal } = this.#job;
    this.#update({ work: { label }, isPlaying: false, message: undefined, error: undefined });
    try {
      await job({
        signal,
        onProgress: (cycle) => this.#update({ work: { label, fraction: cycle / this.last } }),
      });
    } catch (error) {
      if (!signal.aborted) this.#update({ error: (error as Error).message });
    }
    if (!signal.aborted) this.#update({ work: undefined });
  }

  #windowAround(cycle: number, span: number, last: number, share = 1 / 4): number {
    return Math.max(0, Math.min(cycle - span * share, last + 1 - span));
  }

  #move(target: number, change: Partial<State>): void {
    const { span, from, isPlaying } = { ...this.state, ...change };
    const cycle = Math.max(0, Math.min(this.last, target));
    const share = isPlaying ? 3 / 4 : 1;
    const isInside = cycle >= from && cycle < from + span * share;
    const moved = isInside ? from : this.#windowAround(cycle, span, this.last, isPlaying ? share : undefined);
    this.#update({ ...change, cycle, from: moved });
  }

  #update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    // In playback, the cursor is drawn together with its frame.
    if (!this.state.isPlaying || change.cycle === undefined) this.onChange(this.state);
    this.#fetch();
  }

  /** Asks for one frame at a time, and then for the latest. */
  async #fetch(): Promise<void> {
    const { shown, isReady } = this.state;
    const query = queryOf(this.state);
    if (!shown || !isReady || this.#isFetching || JSON.stringify(query) === this.#fetched) return;
    [this.#isFetching, this.#fetched] = [true, JSON.stringify(query)];
    const change = await this.#worker.frame(query).then(
      (frame) => ({ shown: { ...shown, frame } }),
      (error: Error) => ({ error: error.message, isPlaying: false }),
    );
    this.#isFetching = false;
    this.#update(this.state.isReady && this.state.shown === shown ? change : {});
  }
}

function queryOf({ cycle, chapter, block, from, span, isPlaying, speed }: State): Query {
  const window = { from, to: from + span - 1 };
  return { cycle, window, block, isOpening: chapter === 'opening', isRushing: isPlaying && speed > RUSH };
}
