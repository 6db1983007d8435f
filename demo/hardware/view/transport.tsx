// The bar that moves the cursor, and the keys that do the same.
import { useEffect, useMemo } from 'preact/hooks';
import { count } from '../../shell/format.ts';
import type { Course } from '../engine/messages.ts';
import { placePhases } from '../engine/story.ts';
import { speedsFor } from '../places.ts';
import type { Player, Shown, State } from '../player.ts';
import { IconButton } from './panel.tsx';

/** The timeline tells this many places apart. */
const RESOLUTION = 2000;

function useKeys(player: Player): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const target = event.target as Element;
      const isTyping = target.matches('input:not([type=range]), select');
      if (isTyping || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
      const [stop] = Object.entries(player.state.shown?.story.events ?? {});
      const move = (by: 1 | -1) => () => (event.shiftKey ? player.jump(by) : player.step(by));
      const actions: Record<string, false | undefined | (() => void)> = {
        ArrowLeft: !target.matches('.scroller') && move(-1),
        ArrowRight: !target.matches('.scroller') && move(1),
        ' ': !target.matches('button, summary') && (() => player.togglePlay()),
        e: stop && (() => player.runTo(...stop)),
        '+': () => player.zoom(1 / 2),
        '-': () => player.zoom(2),
      };
      const action = actions[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [player]);
}

function Lane({ course, last, names }: { course: Course; last: number; names: string[] }) {
  const marks = new Set(course.marks.map((cycle) => Math.round((cycle / last) * RESOLUTION)));
  const phases = placePhases(course.phases);
  return (
    <div class="lane">
      {phases.map(({ name, from, cycles, stretch }) => (
        <div
          key={from}
          class={`phase hue-${Math.max(0, names.indexOf(name)) % 4}`}
          style={{ left: `${(100 * from) / last}%`, width: `${(100 * cycles) / last}%` }}
        >
          <span>
            {phases.some((other) => other.name === name && other.stretch > 1) ? `${name} ${stretch}` : name}
          </span>
        </div>
      ))}
      <svg viewBox={`0 0 ${RESOLUTION} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={[...marks].map((mark) => `M${mark} 0v1`).join('')} />
      </svg>
    </div>
  );
}

function Timeline({ player, shown, cycle }: { player: Player; shown: Shown; cycle: number }) {
  const { courses, story, frame } = shown;
  const last = Math.max(1, player.last);
  const lanes = useMemo(
    () =>
      courses.map((course) => (
        <Lane key={course.label} course={course} last={last} names={Object.keys(story.chapters)} />
      )),
    [courses, story, last],
  );
  return (
    <div class="timeline">
      {courses.length > 1 && (
        <div class="lane-names">
          {courses.map(({ label }) => (
            <span key={label}>{label}</span>
          ))}
        </div>
      )}
      <div class="lanes">
        <div aria-hidden="true">{lanes}</div>
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={`Cycle ${cycle} of ${last}, ${frame.runs[0]?.phase}`}
          max={last}
          value={cycle}
          onInput={({ currentTarget }) => player.goTo(currentTarget.valueAsNumber)}
        />
        <div class="playhead" style={{ left: `${(100 * cycle) / last}%` }} />
      </div>
    </div>
  );
}

export function Transport({ player, state, shown }: { player: Player; state: State; shown: Shown }) {
  useKeys(player);
  const { cycle, isPlaying, isReady, speed } = state;
  const { events, log } = shown.story;
  const speeds = useMemo(
    () =>
      speedsFor(player.last).map((each) => (
        <option key={each} value={each}>
          {count(each)} a second
        </option>
      )),
    [player.last],
  );
  function enterCycle({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const typed = currentTarget.valueAsNumber;
    player.goTo(Number.isFinite(typed) ? Math.round(typed) : cycle);
    currentTarget.valueAsNumber = player.state.cycle;
  }
  return (
    <fieldset class="transport" disabled={!isReady} aria-label="Cursor">
      <Timeline player={player} shown={shown} cycle={cycle} />
      <div class="buttons">
        <IconButton icon="start" label="To the start" onClick={() => player.openChapter('opening')} />
        <IconButton
          icon="previousPhase"
          label="Previous phase"
          keys="Shift ←"
          onClick={() => player.jump(-1)}
        />
        <IconButton icon="back" label="Step back" keys="←" onClick={() => player.step(-1)} />
        <IconButton
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? 'Pause' : 'Play'}
          keys="Space"
          isPrimary
          onClick={() => player.togglePlay()}
        />
        <IconButton icon="step" label="Step" keys="→" onClick={() => player.step(1)} />
        <IconButton icon="nextPhase" label="Next phase" keys="Shift →" onClick={() => player.jump(1)} />
        <IconButton icon="end" label="To the end" onClick={() => player.goTo(player.last)} />
      </div>
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ currentTarget }) => player.setSpeed(Number(currentTarget.value))}
      >
        {speeds}
      </select>
      <div class="events">
        {Object.entries(events).map(([event, noun]) => (
          <button
            key={event}
            type="button"
            class={event === log?.event ? 'logged' : undefined}
            onClick={() => player.runTo(event, noun)}
          >
            Next {noun}
          </button>
        ))}
      </div>
      <p class="position">
        <label>
          Cycle <input type="number" min={0} max={player.last} value={cycle} onChange={enterCycle} />
        </label>{' '}
        of <span data-stat="Last cycle">{count(player.last)}</span>
      </p>
    </fieldset>
  );
}
