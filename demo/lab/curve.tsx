// Many decodings: the failure rate against the number of errors.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../shell/format.ts';
import { useJob } from '../shell/job.ts';
import { Choice, JobStatus, Notice, Scroller, TableHead } from '../shell/parts.tsx';
import { CurveChart } from './curve-chart.tsx';
import { worker } from './remote.ts';
import { CODES, DECODER_NAMES, type Settings } from './settings.ts';
import type { Curve, Experiment, Point } from './worker.ts';

const TRIALS = [100, 1000, 10_000, 100_000].map((value) => ({ value, label: count(value) }));
const SAMPLERS = [
  { value: 'toggle', label: 'Repeats cancel' },
  { value: 'exact', label: 'No repeats' },
] as const;

const percent = (rate: number) =>
  rate.toLocaleString('en-US', { style: 'percent', maximumSignificantDigits: 3 });
const keyOf = ({ r, decoder, sampler }: Experiment) => `${r} ${decoder} ${sampler}`;

interface TableProps {
  weights: number[];
  points: Point[];
  paper: Map<number, number | null>;
  onWatch(errors: number, trial: number): void;
}

function Table({ weights, points, paper, onWatch }: TableProps) {
  const titles = [
    'Errors',
    'The paper’s rate',
    'Trials',
    'Failures',
    'Rate',
    '95% interval',
    'Mean passes',
    'First failure',
  ];
  return (
    <Scroller label="Failure rates">
      <table class="rates">
        <TableHead titles={titles} />
        <tbody>
          {weights.map((errors) => {
            const point = points.find((each) => each.errors === errors);
            const rate = paper.get(errors);
            const trial = point?.firstFailure ?? null;
            if (!point && rate === undefined) return null;
            return (
              <tr key={errors}>
                <th scope="row">{errors}</th>
                <td class="published">{rate === null ? 'illegible' : rate !== undefined && percent(rate)}</td>
                <td>{point && count(point.trials)}</td>
                <td>{point && count(point.failures)}</td>
                <td>{point && percent(point.failureRate)}</td>
                <td>{point?.failureInterval.map(percent).join(' to ')}</td>
                <td>{point?.meanIterations.toFixed(2)}</td>
                <td>
                  {trial !== null && (
                    <button type="button" onClick={() => onWatch(errors, trial)}>
                      Watch trial {count(trial)}
                    </button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scroller>
  );
}

interface FailureCurveProps {
  settings: Settings;
  onChange(change: Partial<Settings>): void;
  onWatch(change: Partial<Settings>): void;
}

export function FailureCurve({ settings: { r, decoder }, onChange, onWatch }: FailureCurveProps) {
  const [most, setMost] = useState(10_000);
  const [sampler, setSampler] = useState<Settings['sampler']>('toggle');
  const experiment = { r, decoder, sampler };
  const curves = useRef(new Map<string, Point[]>()).current;
  const job = useJob<Curve, Curve>();
  const paper = useJob<Map<number, number | null>>();
  useLayoutEffect(() => paper.start((options) => worker.paper(experiment, options)), [r, decoder]);
  useLayoutEffect(job.clear, [keyOf(experiment)]);

  function run() {
    const keep = (curve: Curve) => {
      curves.set(keyOf(experiment), curve.points);
      return curve;
    };
    job.start(({ signal, onProgress }) =>
      worker
        .curve({ ...experiment, most }, { signal, onProgress: (curve) => onProgress(keep(curve)) })
        .then(keep),
    );
  }

  const pointsOf = (name: Settings['decoder']) => curves.get(keyOf({ ...experiment, decoder: name })) ?? [];
  const others = DECODER_NAMES.filter((name) => name !== decoder).map((name): [string, Point[]] => [
    name,
    pointsOf(name),
  ]);
  const shown = { points: pointsOf(decoder), paper: paper.result ?? new Map() };
  const now = job.progress?.now;
  return (
    <>
      <div class="row controls">
        <Choice
          label="Decoder to measure"
          options={DECODER_NAMES.map((value) => ({ value, label: value }))}
          value={decoder}
          onChange={(name) => onChange({ decoder: name })}
        />
        <Choice label="Most trials to a point" options={TRIALS} value={most} onChange={setMost} />
        <Choice label="Drawing the errors" options={SAMPLERS} value={sampler} onChange={setSampler} />
        <button type="button" class="primary" onClick={run}>
          Run trials
        </button>
      </div>
      <div class="run-status">
        <JobStatus
          job={job}
          label={now ? `Sweep of ${count(now.trials)} trials` : 'Starting'}
          fraction={now?.fraction}
        />
        {!job.running && !job.cancelled && !job.error && (
          <p class="muted">
            The paper’s figures fit a draw in which a repeated position cancels. Encryption has no repeats,
            and fails a little more often.
          </p>
        )}
      </div>
      {paper.error && <Notice kind="error">{paper.error}</Notice>}
      <CurveChart experiment={experiment} others={others} {...shown} />
      {(shown.points.length > 0 || shown.paper.size > 0) && (
        <Table
          weights={CODES[r].weights}
          {...shown}
          onWatch={(errors, trial) => onWatch({ errors, trial, sampler })}
        />
      )}
    </>
  );
}
