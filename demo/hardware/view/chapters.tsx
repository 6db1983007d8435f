import type { Story } from '../description.ts';
import { chaptersOf, scenarioOf } from '../engine/story.ts';
import { startOf } from '../places.ts';
import type { Player, Shown } from '../player.ts';
import { Inline, Paragraphs } from './prose.tsx';
import { Verdict } from './result.tsx';

export function Chapters({ player, shown, current }: { player: Player; shown: Shown; current: string }) {
  const { story, reports, setup } = shown;
  const { note } = scenarioOf(story, setup.scenario);
  const chapters = [...chaptersOf(story)];
  const index = Math.max(
    0,
    chapters.findIndex(([name]) => name === current),
  );
  const [, { title, text } = story.opening] = chapters[index] ?? [];
  const [nextName, next] = chapters[index + 1] ?? [];
  const isAbsent = (name: string) => reports !== undefined && startOf(name, reports) === undefined;

  function goOn() {
    if (nextName) player.openChapter(nextName);
    else player.load({ ...setup, size: 'full', flips: [] }, {});
  }
  return (
    <article id="chapter" data-chapter={current}>
      {note && (
        <p class="notice">
          <Inline text={note} />
        </p>
      )}
      <nav aria-label="Chapters">
        {chapters.map(([name, chapter], i) => (
          <button
            key={name}
            type="button"
            class={isAbsent(name) ? 'absent' : undefined}
            aria-label={`${i + 1}. ${chapter.title}`}
            aria-current={i === index ? 'step' : undefined}
            title={chapter.title}
            onClick={() => player.openChapter(name)}
          >
            {i + 1}
          </button>
        ))}
      </nav>
      <h2>{title}</h2>
      {isAbsent(current) && (
        <p class="notice warning">With this input, the core never comes to this phase.</p>
      )}
      {current === 'ending' && reports && <Verdict reports={reports} />}
      <Paragraphs text={text} />
      {(next || setup.size === 'toy') && (
        <button type="button" class="onward" onClick={goOn}>
          <small>Next</small> {next?.title ?? 'The same at the real size'}
        </button>
      )}
    </article>
  );
}

/** Every chapter, for paper. */
export function PrintedChapters({ story }: { story: Story }) {
  return (
    <div class="printed">
      {[...chaptersOf(story)].map(([name, { title, text }], i) => (
        <section key={name}>
          <h2>
            {i + 1}. <Inline text={title} />
          </h2>
          <Paragraphs text={text} />
        </section>
      ))}
    </div>
  );
}
