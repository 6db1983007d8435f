// One key exchange with a real KEM, step by step. Each step starts afresh when the one before it runs again.
import type { Progress } from 'codekem';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { count, duration } from '../shell/format.ts';
import { useJob } from '../shell/job.ts';
import { NumberField } from '../shell/number-field.tsx';
import { JobStatus, Notice } from '../shell/parts.tsx';
import { range } from '../shell/plot.tsx';
import { AnnotatedBytes, Secret } from './bytes.tsx';
import type { Scheme } from './families.ts';
import { worker } from './remote.ts';
import { Toggles } from './toggles.tsx';

type Result<Call extends 'keygen' | 'encapsulate' | 'decapsulate'> = Awaited<
  ReturnType<(typeof worker)[Call]>
>;

const WINDOW_BYTES = 4;

function Step({
  title,
  about,
  children,
}: {
  title: string;
  about: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <li class="step">
      <div class="prose">
        <h3>{title}</h3>
        <p>{about}</p>
      </div>
      <div class="stack">{children}</div>
    </li>
  );
}

interface ActionProps {
  name: string;
  /** What must happen first, if it has not. */
  needs?: string | false;
  result?: { milliseconds: number };
  onClick(): void;
}

function Action({ name, needs, result, onClick }: ActionProps) {
  return (
    <div class="action">
      <button
        type="button"
        class={result ? undefined : 'primary'}
        disabled={Boolean(needs)}
        onClick={onClick}
      >
        {name}
      </button>
      <span class="muted" role="status">
        {needs ||
          (result && (
            <>
              Took <b data-stat={name}>{duration(result.milliseconds)}</b>
            </>
          ))}
      </span>
    </div>
  );
}

const bitAt = (bytes: Uint8Array, position: number) =>
  ((bytes[position >> 3] as number) >> (position & 7)) & 1;

function withFlips(bytes: Uint8Array, flips: number[]): Uint8Array {
  return bytes.map((byte, i) =>
    flips.reduce((value, flip) => (flip >> 3 === i ? value ^ (1 << (flip & 7)) : value), byte),
  );
}

function Tamper({
  cipherText,
  flips,
  onChange,
}: {
  cipherText: Uint8Array;
  flips: number[];
  onChange(flips: number[]): void;
}) {
  const [first, setFirst] = useState(0);
  const valueAt = (position: number) => bitAt(cipherText, position) ^ Number(flips.includes(position));
  return (
    <div class="row">
      <div class="field">
        <span>Press a bit of the ciphertext to flip it on its way</span>
        <Toggles
          label="Bits of the ciphertext"
          class="bits"
          items={range(8 * first, 8 * (first + WINDOW_BYTES) - 1).map((position) => position ^ 7)}
          pressed={flips}
          nameOf={(position) => `Byte ${position >> 3}, bit ${position & 7}: ${valueAt(position)}`}
          onChange={onChange}
        >
          {valueAt}
        </Toggles>
      </div>
      <NumberField
        label="From byte"
        value={first}
        least={0}
        most={cipherText.length - WINDOW_BYTES}
        onChange={setFirst}
      />
    </div>
  );
}

function Outcome({ sent, received }: { sent: Uint8Array; received: Uint8Array }) {
  const bits = 8 * sent.length;
  const differing = range(0, bits - 1).filter((i) => bitAt(sent, i) !== bitAt(received, i)).length;
  return (
    <>
      <Secret label="Alice’s secret" bytes={received} other={sent} />
      {differing === 0 ? (
        <Notice kind="good">
          <b>The secrets match.</b> Alice and Bob now share {bits} bits that never crossed the wire.
        </Notice>
      ) : (
        <Notice kind="warning">
          <b>Rejected, without a word.</b> Alice gets no error, but a secret that differs from Bob’s in{' '}
          {differing} of {bits} bits: a hash of the ciphertext and her key’s fallback bytes. This is{' '}
          <i>implicit rejection</i>. An error message would tell an attacker which changes still decode, and
          so where the errors are.
        </Notice>
      )}
    </>
  );
}

export function Exchange({ scheme }: { scheme: Scheme }) {
  const keys = useJob<Result<'keygen'>, Progress>();
  const sent = useJob<Result<'encapsulate'>>();
  const received = useJob<Result<'decapsulate'>>();
  const [flips, setFlips] = useState<number[]>([]);

  function keygen() {
    sent.clear();
    received.clear();
    keys.start((options) => worker.keygen(scheme, options));
  }
  function encapsulate() {
    if (!keys.result) return;
    const { publicKey } = keys.result;
    received.clear();
    setFlips([]);
    sent.start((options) => worker.encapsulate({ scheme, publicKey }, options));
  }
  function decapsulate(flipped: number[]) {
    if (!keys.result || !sent.result) return;
    const input = {
      scheme,
      secretKey: keys.result.secretKey,
      cipherText: withFlips(sent.result.cipherText, flipped),
    };
    setFlips(flipped);
    received.start((options) => worker.decapsulate(input, options), { keep: true });
  }

  const attempt = keys.progress?.attempt ?? 1;
  return (
    <ol class="steps">
      <Step
        title="Alice makes a key"
        about="She draws a secret that lets her decode, and publishes a form of it that looks random. If a draw is unfit, she starts again."
      >
        <Action name="Make a key" result={keys.result} onClick={keygen} />
        <JobStatus job={keys} label={`Attempt ${attempt}`} fraction={keys.progress?.fraction} />
        {keys.result && (
          <>
            <AnnotatedBytes scheme={scheme} object="publicKey" bytes={keys.result.publicKey} />
            <AnnotatedBytes scheme={scheme} object="secretKey" bytes={keys.result.secretKey} />
          </>
        )}
      </Step>

      <Step
        title="Bob encapsulates"
        about="He picks random errors and hides them with Alice’s public key. He sends the ciphertext, and keeps a hash of what he picked as the secret."
      >
        <Action
          name="Encapsulate"
          needs={!keys.result && 'Needs Alice’s public key.'}
          result={sent.result}
          onClick={encapsulate}
        />
        <JobStatus job={sent} label="Encapsulating" />
        {sent.result && (
          <>
            <AnnotatedBytes scheme={scheme} object="cipherText" bytes={sent.result.cipherText} />
            <Secret label="Bob’s secret" bytes={sent.result.sharedSecret} />
          </>
        )}
      </Step>

      <Step
        title="Alice decapsulates"
        about="She decodes, finds what Bob picked and takes the same hash. Then play the attacker, and change what she receives."
      >
        <Action
          name="Decapsulate"
          needs={!sent.result && 'Needs Bob’s ciphertext.'}
          result={received.result}
          onClick={() => decapsulate(flips)}
        />
        {sent.result && <Tamper cipherText={sent.result.cipherText} flips={flips} onChange={decapsulate} />}
        {sent.result && flips.length > 0 && (
          <div class="action">
            <button type="button" onClick={() => decapsulate([])}>
              Undo {flips.length === 1 ? 'the flip' : `${count(flips.length)} flips`}
            </button>
            {!scheme.security.reusableKeys && (
              <span class="muted">
                This uses the key again, which a real program must never do with this scheme.
              </span>
            )}
          </div>
        )}
        <div class="stack" aria-live="polite">
          {received.error && <Notice kind="error">{received.error}</Notice>}
          {sent.result && received.result && (
            <Outcome sent={sent.result.sharedSecret} received={received.result.sharedSecret} />
          )}
        </div>
      </Step>
    </ol>
  );
}
