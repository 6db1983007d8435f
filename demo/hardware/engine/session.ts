// A simulation with its story: what the worker holds. It needs no browser.
import { type Input, loadCore, type Operation, type TraceOptions } from 'codekem/hw';
import { count } from '../../shell/format.ts';
import { flipBits } from '../bits.ts';
import { loadWalkthrough } from '../catalog.ts';
import type { Block, Diagram, Story } from '../description.ts';
import type { Course, Frame, Outline, Query, Report, Setup } from './messages.ts';
import { scenarioOf, storyOf } from './story.ts';
import { Track } from './track.ts';

/** Called between slices of a long job. It lets other work in, and throws to cancel. */
export type Pause<Progress> = (progress: Progress) => Promise<void>;

const SLICE_MS = 40;

export class Session {
  readonly outline: Outline;
  readonly #diagram: Diagram;
  readonly #story: Story;
  readonly #tracks: readonly [Track, ...Track[]];

  private constructor(outline: Outline, diagram: Diagram, story: Story, tracks: [Track, ...Track[]]) {
    this.outline = outline;
    this.#diagram = diagram;
    this.#story = story;
    this.#tracks = tracks;
  }

  /** Loads every run of the scenario, and stops at cycle 0. */
  static async open({ core: name, size, operation, scenario, seed, flips }: Setup): Promise<Session> {
    const [walkthrough, first] = await Promise.all([loadWalkthrough(name), loadCore(name, { size })]);
    const story = storyOf(walkthrough, operation, first.parameters);
    const variants = scenarioOf(story, scenario).runs;
    const example = first.example(operation, seed).input;

    const tracks: Track[] = [];
    for (const variant of variants) {
      // Each run has a core of its own, so that one's kept key is not another's.
      const core = tracks.length === 0 ? first : await loadCore(variant.core ?? name, { size });
      if (variant.isSecondCall) core.run(operation, example);
      tracks.push(
        new Track({
          ...{ core, operation, flips },
          label: variant.label ?? walkthrough.title,
          story: storyOf(await loadWalkthrough(core.name), operation, core.parameters),
          input: flipInput(variant.input?.(example) ?? example, story, flips),
          isBeside: variants.length > 1,
        }),
      );
    }
    const { parameters, signals, paper } = first;
    return new Session({ parameters, signals, paper }, walkthrough.diagram, story, tracks as [Track]);
  }

  /** Simulates every run to its end. Until then, there is a frame only of cycle 0. */
  async explore(pause: Pause<Course[]>): Promise<Report[]> {
    let running = [...this.#tracks];
    await inSlices(
      (cycles) => {
        running = running.filter((track) => track.explore(cycles));
        return running.length > 0;
      },
      () => pause(this.#tracks.map((track) => track.course)),
    );
    return this.#tracks.map((track) => track.report());
  }

  frame(query: Query): Frame {
    const { cycle, window, isOpening } = query;
    const [first] = this.#tracks;
    const { blocks, wires } = this.#diagram;
    const [name, chapter] = first.chapterAt(cycle, isOpening);
    const block = query.block ?? chapter.block;
    const signals = [
      ...new Set([...(chapter.waves ?? this.#story.waves), ...(blocks[block]?.signals ?? [])]),
    ];
    const waves = this.#tracks
      .flatMap((track, run) => track.waves(signals, query).map((wave) => ({ ...wave, run })))
      .sort((a, b) => signals.indexOf(a.signal) - signals.indexOf(b.signal));

    const view = first.view();
    const isOn = (active: Block['active']) => {
      if (typeof active === 'function') return active(view);
      return typeof active === 'string' ? view.flag(active) : active.phases.includes(view.phase);
    };
    const litBlocks = Object.entries(blocks).flatMap(([id, { active }]) => (isOn(active) ? [id] : []));
    const litWires = wires.map(({ from, to, active }) =>
      active ? isOn(active) : litBlocks.includes(from) && litBlocks.includes(to),
    );
    const values = Object.fromEntries(
      this.outline.signals.map(({ name, width, depth }) => [
        name,
        depth > 1 ? `${count(depth)} × ${width}` : first.format(name),
      ]),
    );
    const runs = this.#tracks.map((track) => track.scene(isOpening));
    return { cycle, chapter: name, block, values, litBlocks, litWires, runs, window, waves };
  }

  /** The first cycle after `cycle` at which any run has the event, if there is one. */
  async find(event: string, cycle: number, pause: Pause<number>): Promise<number | undefined> {
    let searching = this.#tracks.filter((track) => track.signals.has(event));
    let reached = cycle;
    let found: number[] = [];
    await inSlices(
      (cycles) => {
        for (const track of searching) track.moveTo(reached);
        found = searching.flatMap(({ run }) => (run.until(event, cycles) ? [run.cycle] : []));
        searching = searching.filter(({ run }) => !run.done);
        reached += cycles;
        return found.length === 0 && searching.length > 0;
      },
      () => pause(reached),
    );
    return found.length > 0 ? Math.min(...found) : undefined;
  }

  /** The first run's waveform, in the FST format. */
  trace(options: TraceOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.#tracks[0].run.trace(options);
  }
}

/** Calls `work` until it returns false, with a number of cycles that takes about one slice of time. */
async function inSlices(work: (cycles: number) => boolean, pause: () => Promise<void>): Promise<void> {
  let cycles = 1024;
  for (let start = performance.now(); work(cycles); start = performance.now()) {
    const growth = Math.min(4, SLICE_MS / (performance.now() - start));
    cycles = Math.max(256, Math.round(cycles * growth));
    await pause();
  }
}

function flipInput(
  input: Input<Operation>,
  { flips }: Story,
  positions: readonly number[],
): Input<Operation> {
  if (positions.length === 0) return input;
  if (!flips) throw new Error('This walkthrough has no bits to flip.');
  const outside = positions.find((position) => position >= flips.bits);
  if (outside !== undefined) throw new Error(`There is no bit ${outside}: the last is ${flips.bits - 1}.`);
  const places = positions.map((position) => flips.place?.(position) ?? position);
  return { ...input, [flips.field]: flipBits(input[flips.field], places) };
}
