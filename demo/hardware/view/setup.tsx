// The choices that make a new simulation.
import type { Operation } from 'codekem/hw';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Choice, Notice } from '../../shell/parts.tsx';
import { MOST_SEED, readPositions, wholeNumber } from '../address.ts';
import type { Story, Walkthrough } from '../description.ts';
import type { Setup } from '../engine/messages.ts';
import type { Player } from '../player.ts';

const OPERATIONS: Record<Operation, string> = {
  encrypt: 'Encrypt',
  decrypt: 'Decrypt',
  keygen: 'Make a key',
  encapsulate: 'Encapsulate',
  decapsulate: 'Decapsulate',
  systemize: 'Systemize',
};

const SIZES = [
  { value: 'toy', label: 'Toy' },
  { value: 'full', label: 'Real' },
] as const;

function morePositions(positions: readonly number[], more: number, bits: number): number[] {
  const all = new Set(positions);
  while (all.size < Math.min(bits, positions.length + more)) all.add(Math.floor(Math.random() * bits));
  return [...all];
}

/** Text that applies on Enter, or when the focus leaves. What is typed survives the page's other changes. */
function Entry({
  label,
  value,
  onEnter,
  ...rest
}: {
  label: string;
  value: string;
  placeholder?: string;
  size: number;
  onEnter(text: string): void;
}) {
  const [draft, setDraft] = useState<string>();
  useLayoutEffect(() => setDraft(undefined), [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...rest}
        type="text"
        value={draft ?? value}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => onEnter(currentTarget.value.trim())}
      />
    </label>
  );
}

interface SetupProps {
  player: Player;
  walkthrough: Walkthrough;
  setup: Setup;
  story?: Story;
  /** A new input opens at the chapter that is being read. */
  chapter?: string;
}

export function SetupBar({ player, walkthrough, setup, story, chapter }: SetupProps) {
  const [refusal, setRefusal] = useState<string>();
  const operations = Object.keys(walkthrough.stories) as Operation[];
  const scenarios = Object.entries(story?.scenarios ?? {});
  const flips = story?.flips;

  function change(read: () => Partial<Setup>) {
    try {
      const changes = read();
      setRefusal(undefined);
      player.load({ ...setup, ...changes }, changes.operation ? {} : { chapter });
    } catch (error) {
      setRefusal((error as Error).message);
    }
  }
  const addFlips = (more: number, bits: number) =>
    change(() => ({ flips: morePositions(setup.flips, more, bits) }));

  return (
    <section class="setup" aria-label="Input">
      <Choice
        label="Size"
        options={SIZES}
        value={setup.size}
        onChange={(size) => change(() => ({ size, flips: [] }))}
      />
      {operations.length > 1 && (
        <Choice
          label="Operation"
          options={operations.map((value) => ({ value, label: OPERATIONS[value] }))}
          value={setup.operation}
          onChange={(operation) => change(() => ({ operation, scenario: undefined, flips: [] }))}
        />
      )}
      {scenarios.length > 1 && (
        <label class="field">
          <span>Case</span>
          <select
            value={setup.scenario ?? scenarios[0]?.[0]}
            onChange={({ currentTarget }) => change(() => ({ scenario: currentTarget.value }))}
          >
            {scenarios.map(([name, { label }]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      <div class="joined">
        <Entry
          label="Seed"
          size={Math.max(2, String(setup.seed).length)}
          value={String(setup.seed)}
          onEnter={(text) => change(() => ({ seed: wholeNumber(text, 'seed', MOST_SEED) }))}
        />
        <button
          type="button"
          aria-label="Next seed"
          onClick={() => change(() => ({ seed: (setup.seed + 1) % (MOST_SEED + 1) }))}
        >
          Next
        </button>
      </div>
      {flips && (
        <div class="joined">
          <Entry
            label={setup.flips.length > 0 ? `${flips.label}: ${setup.flips.length}` : flips.label}
            size={10}
            placeholder="bits 3, 17"
            value={setup.flips.join(', ')}
            onEnter={(text) => change(() => ({ flips: readPositions(text, flips.bits - 1) }))}
          />
          {(setup.size === 'full' ? [1, 10] : [1]).map((more) => (
            <button
              key={more}
              type="button"
              title={`Flip ${more} more at random`}
              onClick={() => addFlips(more, flips.bits)}
            >
              Add {more}
            </button>
          ))}
          {setup.flips.length > 0 && (
            <button type="button" onClick={() => change(() => ({ flips: [] }))}>
              Clear
            </button>
          )}
        </div>
      )}
      {refusal && <Notice kind="error">{refusal}</Notice>}
    </section>
  );
}
