// The systemizers' pictures must tell the truth about the simulation, in every cycle.
import { loadCore } from 'codekem/hw';
import { describe, expect, test } from 'vitest';
import { loadWalkthrough } from '../../demo/hardware/catalog.ts';
import { storyOf } from '../../demo/hardware/engine/story.ts';
import { Track } from '../../demo/hardware/engine/track.ts';
import { stagesOf } from '../../demo/hardware/families/systemizer/state.ts';
import { range } from '../classic/model.ts';
import { packRows, regularMatrix, VARIANTS, withDependentColumn } from '../hw/systemizer-model.ts';
import { seeded } from '../support/bytes.ts';

describe.each(VARIANTS)('the walkthrough of systemizer-%s', async (kind) => {
  const core = await loadCore(`systemizer-${kind}`, { size: 'toy' });
  const story = storyOf(await loadWalkthrough(core.name), 'systemize', core.parameters);
  const random = seeded(kind);
  const lines = regularMatrix(core.parameters, random);

  function trackOf(rows) {
    const input = { matrix: packRows(rows, 12) };
    const track = new Track({ core, story, operation: 'systemize', input, flips: [] });
    track.explore(1000);
    return track;
  }

  test('names the operation that each row of the array performs', () => {
    const track = trackOf(lines);
    const frames = range(track.course.cycles + 1).map((cycle) => {
      track.moveTo(cycle);
      const view = track.view();
      const [incoming, held] = [view.words('incoming'), view.words('held')];
      return { incoming, held, stages: stagesOf(core.parameters, kind, view) };
    });
    const actions = frames.slice(1).flatMap((next, cycle) => {
      const { incoming, held, stages } = frames[cycle];
      return stages.map(({ action }, i) => {
        if (action === 'empty') return action;
        const swaps = ['begin', 'flush', 'pivot', 'swap'].includes(action);
        const out = swaps ? held[i] : action === 'add' ? incoming[i] ^ held[i] : incoming[i];
        // The columns up to the row's own may hold the record.
        const right = (word) => (kind === 'hea' ? word : word >> BigInt(i + 1));
        expect([next.incoming[i + 1], next.held[i]].map(right)).toEqual(
          [out, swaps ? incoming[i] : held[i]].map(right),
        );
        return action;
      });
    });
    expect(actions).toEqual(expect.arrayContaining(['begin', 'flush', 'add', 'pass', 'swap']));
    expect(actions.filter((action) => action === 'pivot')).toHaveLength(kind === 'hea' ? 18 : 9);
  });

  test.each(range(9))('points at column %i if that has no pivot', (column) => {
    const track = trackOf(withDependentColumn(lines, column, random));
    for (const cycle of [track.course.cycles - 1, track.course.cycles]) {
      track.moveTo(cycle);
      const { narration, pictures } = track.scene();
      expect(narration).toContain(`Column ${column} has no pivot`);
      const { regions } = pictures.find((picture) => picture.kind === 'matrix');
      expect(regions.at(-1)).toMatchObject({ tone: 'bad', columns: [column, column + 1] });
    }
  });
});
