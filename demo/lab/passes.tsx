// One decoding, pass by pass.
import { useEffect, useState } from 'preact/hooks';
import { count, plural } from '../shell/format.ts';
import { Notice, Scroller, Stat, TableHead } from '../shell/parts.tsx';
import { Flips, Histogram } from './pass-charts.tsx';
import type { PassSummary } from './summary.ts';
import type { Trace } from './worker.ts';

const PLAY_MILLISECONDS = 1100;
const wrongBefore = (pass: PassSummary) => pass.fixed + pass.missed;
const wrongAfter = (pass: PassSummary) => pass.missed + pass.broken;

function story({ passes, decoded }: Trace, index: number): string {
  const pass = passes[index] as PassSummary;
  const restart =
    index > 0 && passes[index - 1]?.attempt !== pass.attempt
      ? `Attempt ${pass.attempt} starts again from the received word. `
      : '';
  const flips = pass.fixed + pass.broken;
  const deed =
    flips === 0
      ? `No counter reaches ${pass.threshold}, so nothing changes.`
      : `The decoder flips ${plural(flips, 'bit')} with a counter of ${pass.threshold} or more: ${count(pass.fixed)} rightly, and ${count(pass.broken)} by mistake.`;
  if (index === passes.length - 1) {
    return `${restart}${deed} ${decoded ? 'Every check now holds, so it stops.' : `It stops with ${plural(wrongAfter(pass), 'bit')} still wrong.`}`;
  }
  const change = wrongAfter(pass) - wrongBefore(pass);
  const outlook =
    change < 0
      ? ' With fewer errors left, the rest stand out more.'
      : change > 0
        ? ' That leaves more errors than it found.'
        : '';
  return `${restart}${deed}${outlook}`;
}

function PassTable({ passes, index }: { passes: PassSummary[]; index: number }) {
  const titles = [
    'Pass',
    'Attempt',
    'Threshold',
    'Wrong bits',
    'Fixed',
    'Flipped by mistake',
    'Failed checks after',
  ];
  return (
    <Scroller label="All passes">
      <table class="pass-table">
        <TableHead titles={titles} />
        <tbody>
          {passes.map((pass, i) => (
            <tr key={i} aria-current={i === index}>
              <th scope="row">{i + 1}</th>
              {[
                pass.attempt,
                pass.threshold,
                wrongBefore(pass),
                pass.fixed,
                pass.broken,
                pass.syndromeWeightAfter,
              ].map((value, column) => (
                <td key={titles[column]}>{count(value)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Passes({ trace }: { trace: Trace }) {
  const { passes, decoded, settings } = trace;
  // A place in another trace does not count: each new one opens at its first pass.
  const [place, setPlace] = useState({ trace, index: 0, isPlaying: false });
  const { index, isPlaying } = place.trace === trace ? place : { index: 0, isPlaying: false };
  const last = passes.length - 1;
  const go = (to: number, play = false) =>
    setPlace({ trace, index: Math.max(0, Math.min(last, to)), isPlaying: play && to < last });

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => go(index + 1, true), PLAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [place, trace]);

  const pass = passes[index];
  if (!pass) return <Notice>The errors cancelled each other, so there is nothing to decode.</Notice>;
  return (
    <>
      <div class="transport">
        <button type="button" class="primary" onClick={() => go(index === last ? 0 : index, !isPlaying)}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <button type="button" aria-disabled={index === 0} onClick={() => go(index - 1)}>
          Back
        </button>
        <button type="button" aria-disabled={index === last} onClick={() => go(index + 1)}>
          Next pass
        </button>
        <input
          type="range"
          aria-label="Pass"
          min={1}
          max={passes.length}
          value={index + 1}
          onInput={(event) => go(event.currentTarget.valueAsNumber - 1)}
        />
        <b class={decoded ? 'outcome decoded' : 'outcome'} data-stat="Outcome">
          {decoded ? 'Decodes in' : 'Fails after'} {plural(passes.length, 'pass', 'passes')}
        </b>
      </div>
      <div class="reading">
        <dl class="stats">
          <Stat label="Pass">
            {index + 1} of {passes.length}
          </Stat>
          <Stat label="Threshold">{pass.threshold}</Stat>
          <Stat label="Wrong bits">
            {count(wrongBefore(pass))} → {count(wrongAfter(pass))}
          </Stat>
          <Stat label="Failed checks">
            {count(pass.syndromeWeight)} → {count(pass.syndromeWeightAfter)}
          </Stat>
        </dl>
        <p class="prose" role="status">
          {story(trace, index)}
        </p>
      </div>
      <div class="pair">
        <Histogram pass={pass} bits={2 * settings.r} />
        <Flips pass={pass} bits={2 * settings.r} />
      </div>
      <PassTable passes={passes} index={index} />
    </>
  );
}
