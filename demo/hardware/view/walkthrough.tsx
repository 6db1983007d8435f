// The page of one core.
import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { JobStatus, Notice } from '../../shell/parts.tsx';
import { writeAddress } from '../address.ts';

import type { Block, Walkthrough } from '../description.ts';

import { PAPERS } from '../papers.ts';
import type { Player, Shown, State } from '../player.ts';
import { Chapters, PrintedChapters } from './chapters.tsx';
import { DataPanel } from './data.tsx';
import { DiagramPanel } from './diagram.tsx';
import { Inline, SelectBlock } from './prose.tsx';
import { AreaPanel, CyclesPanel, ResultPanel } from './result.tsx';
import { SetupBar } from './setup.tsx';
import { SignalsPanel, SourcePanel } from './source.tsx';
import { Transport } from './transport.tsx';
import { WavesPanel } from './waves.tsx';

interface PageProps {
  walkthrough: Walkthrough;

  player: Player;
}

/** Browsers limit how often a page may change its address, so it waits for the cursor to rest. */
function useAddress({ setup, cycle, isReady, isPlaying }: State, chapter: string | undefined): void {
  const address = isReady && !isPlaying ? writeAddress(setup, { chapter, cycle }) : undefined;
  useEffect(() => {
    const timer = setTimeout(() => address && history.replaceState(null, '', address), 150);
    return () => clearTimeout(timer);
  }, [address]);
}

function Stage({
  walkthrough,
  player,
  state,
  shown,
  chapter,
}: PageProps & { state: State; shown: Shown; chapter: string }) {
  const { diagram } = walkthrough;
  const { frame, outline } = shown;
  const { isPlaying, isReady } = state;
  const isWide =
    frame.runs.length > 1 ||
    Object.values(diagram.blocks).some(({ at, span }) => at[0] + (span?.[0] ?? 1) > 4);
  // The cursor moves ahead of its frame, and nothing here changes until that comes.
  return useMemo(() => {
    const selection = { block: diagram.blocks[frame.block] as Block, signals: outline.signals, frame };
    return (
      <>
        <div class={isWide ? 'stage wide' : 'stage'} data-cycle={frame.cycle} aria-busy={!isReady}>
          <Chapters player={player} shown={shown} current={chapter} />
          <DataPanel frame={frame} isPlaying={isPlaying} />
          <DiagramPanel diagram={diagram} frame={frame} onSelect={(block) => player.select(block)} />
          <WavesPanel frame={frame} player={player} isReady={isReady} />
        </div>
        <div class="inside">
          <SourcePanel {...selection} />
          <SignalsPanel {...selection} />
        </div>
      </>
    );
  }, [shown, chapter, isPlaying, isReady]);
}

function Status({
  player,
  state: { work, message, error, isReady, setup },
}: {
  player: Player;
  state: State;
}) {
  return (
    <div class="status">
      {work && <JobStatus job={{ running: true, cancel: () => player.cancel() }} {...work} />}
      {error && <Notice kind="error">{error}</Notice>}
      <p role="status">{message}</p>
      {!isReady && !work && (
        <button
          type="button"
          onClick={() => player.load(error ? { ...setup, scenario: undefined, flips: [] } : setup, {})}
        >
          {error ? 'Run the plain example' : 'Run again'}
        </button>
      )}
    </div>
  );
}

export function WalkthroughPage(props: PageProps) {
  const { walkthrough, player } = props;
  const [state, setState] = useState(player.state);
  useLayoutEffect(() => {
    player.onChange = setState;
    setState(player.state);
  }, [player]);
  const select = useCallback(
    (block: string) => {
      player.select(block);
      document.getElementById('diagram')?.scrollIntoView({ block: 'nearest' });
    },
    [player],
  );

  const { shown, setup } = state;
  const chapter = state.chapter ?? shown?.frame.chapter;
  useAddress(state, chapter);

  const summary = useMemo(
    () =>
      shown?.reports && (
        <>
          <PrintedChapters story={shown.story} />
          <div class="summary">
            <ResultPanel shown={shown} reports={shown.reports} />
            <CyclesPanel shown={shown} reports={shown.reports} />
            <AreaPanel core={shown.setup.core} paper={shown.outline.paper} />
          </div>
          <p class="muted keys">
            Keys: <kbd>←</kbd> <kbd>→</kbd> step, and with <kbd>Shift</kbd> go by phases. <kbd>Space</kbd>{' '}
            plays, <kbd>E</kbd> runs to the next event, and <kbd>+</kbd> <kbd>−</kbd> zoom.
          </p>
        </>
      ),
    [shown?.reports],
  );

  return (
    <SelectBlock.Provider value={select}>
      <div class={shown?.setup === setup || state.work ? 'walkthrough' : 'walkthrough stale'}>
        <header>
          <div>
            <p class="crumbs">
              <a href="hardware.html">All cores</a>
              <span>{PAPERS[walkthrough.paper].heading}</span>
              <span>{shown && <Inline text={shown.story.sizes} />}</span>
            </p>
            <h1>{walkthrough.title}</h1>
          </div>
          <SetupBar
            player={player}
            walkthrough={walkthrough}
            setup={setup}
            story={shown?.story}
            chapter={chapter}
          />
        </header>

        <div class="dock">
          <Status player={player} state={state} />
          {shown && <Transport player={player} state={state} shown={shown} />}
        </div>
        {shown && chapter && <Stage {...props} state={state} shown={shown} chapter={chapter} />}
        {summary}
      </div>
    </SelectBlock.Provider>
  );
}
