import { useEffect, useRef, useState } from 'preact/hooks';
import { Address, useAddress } from '../shell/address.ts';
import { count } from '../shell/format.ts';
import { useJob } from '../shell/job.ts';
import { NumberField } from '../shell/number-field.tsx';
import { showPage } from '../shell/page.tsx';
import { Choice, Faults, JobStatus } from '../shell/parts.tsx';
import { FailureCurve } from './curve.tsx';
import { Passes } from './passes.tsx';
import { worker } from './remote.ts';
import { CODES, DECODER_NAMES, DECODERS, DEFAULTS, LAST_TRIAL, type Settings, SIZES } from './settings.ts';
import type { Trace } from './worker.ts';

const address = new Address();

function linkedSettings(): Settings {
  const r = address.choice('r', DEFAULTS.r, SIZES);
  return {
    r,
    decoder: address.choice('decoder', DEFAULTS.decoder, DECODER_NAMES),
    errors: address.integer('errors', CODES[r].t, 1, CODES[r].most),
    sampler: address.choice('sampler', DEFAULTS.sampler, ['exact', 'toggle']),
    trial: address.integer('trial', DEFAULTS.trial, 0, LAST_TRIAL),
  };
}

function Controls({ settings, onChange }: { settings: Settings; onChange(change: Partial<Settings>): void }) {
  const { r, decoder, errors, trial, sampler } = settings;
  const { t, most } = CODES[r];
  return (
    <div class="stack">
      <div class="row controls">
        <Choice
          label="Decoder"
          options={DECODER_NAMES.map((value) => ({ value, label: value }))}
          value={decoder}
          onChange={(name) => onChange({ decoder: name })}
        />
        <Choice
          label="Bits in a word"
          options={SIZES.map((value) => ({ value, label: count(2 * value) }))}
          value={r}
          onChange={(size) => onChange({ r: size, errors: CODES[size].t })}
        />
        <label class="field slider">
          <span>
            Errors: <b>{errors}</b> (encryption adds {t})
          </span>
          <input
            type="range"
            aria-label="Errors"
            min={1}
            max={most}
            value={errors}
            onInput={(event) => onChange({ errors: event.currentTarget.valueAsNumber })}
          />
        </label>
        <NumberField
          label="Trial"
          value={trial}
          least={0}
          most={LAST_TRIAL}
          onChange={(number) => onChange({ trial: number })}
        />
      </div>
      <p class="muted about-decoder">
        <b>{decoder}.</b> {DECODERS[decoder]}
        {r === 32771 &&
          ['A', 'C1'].includes(decoder) &&
          ' At this size it needs about 17 passes, so it fails.'}
      </p>
      {sampler === 'toggle' && (
        <p class="muted">
          In this trial a position that is drawn twice cancels, so there may be fewer than {errors} errors.{' '}
          <button type="button" class="small" onClick={() => onChange({ sampler: 'exact' })}>
            Draw without repeats
          </button>
        </p>
      )}
    </div>
  );
}

function Lab({ linked }: { linked: Settings }) {
  const [settings, setSettings] = useState(linked);
  const change = (changed: Partial<Settings>) => setSettings((old) => ({ ...old, ...changed }));
  useAddress(settings, { ...DEFAULTS, errors: CODES[settings.r].t });
  const trace = useJob<Trace>();
  useEffect(() => trace.start((options) => worker.trace(settings, options), { keep: true }), [settings]);

  const heading = useRef<HTMLHeadingElement>(null);
  function watch(failure: Partial<Settings>) {
    change(failure);
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView();
  }

  return (
    <>
      <section class="part stack first">
        <h2 ref={heading} tabIndex={-1}>
          One decoding, pass by pass
        </h2>
        <Controls settings={settings} onChange={change} />
        <div class="stack trace" aria-busy={trace.running}>
          {trace.result ? <Passes trace={trace.result} /> : <JobStatus job={trace} label="Decoding" />}
        </div>
      </section>
      <section class="part stack">
        <h2>How often does it fail?</h2>
        <p class="prose">
          A failure is worse than a lost message. Which errors defeat the decoder depends on the key, so an
          attacker who sees enough failures can work the key out. That is why these keys are used once. Rare
          failures are hard to count, so we add more errors than encryption does, and follow the curve down.
        </p>
        <FailureCurve settings={settings} onChange={change} onWatch={watch} />
      </section>
    </>
  );
}

const linked = linkedSettings();
showPage(
  'lab',
  <>
    <div class="stack">
      <Faults faults={address.faults} />
      <h1>Watch a decoder find the errors</h1>
      <p class="lede">
        A QC-MDPC secret key is a table <var>H</var> of thousands of parity checks, each on a few bits of the
        received word <var>x</var>. A wrong bit upsets every check that it is in, so the checks can vote on
        which bits to flip.
      </p>
    </div>
    <ol class="method">
      <li>
        <b>Check.</b> Work out which checks fail. That list is the syndrome.
        <span class="formula">
          <var>s</var> = <var>H·x</var>
        </span>
      </li>
      <li>
        <b>Count.</b> For each bit, count how many of its own checks fail.
        <span class="formula">
          <var>
            c<sub>j</sub>
          </var>{' '}
          = weight(<var>s</var> AND column <var>j</var>)
        </span>
      </li>
      <li>
        <b>Flip</b> each bit whose counter reaches a threshold. Repeat until no check fails.
        <span class="formula">
          flip{' '}
          <var>
            x<sub>j</sub>
          </var>{' '}
          if{' '}
          <var>
            c<sub>j</sub>
          </var>{' '}
          ≥ <var>T</var>
        </span>
      </li>
    </ol>
    <Lab linked={linked} />
  </>,
);
