import { loadCore } from 'codekem/hw';
import { describe, expect, test } from 'vitest';
import { loadWalkthrough } from '../../demo/hardware/catalog.ts';
import { storyOf } from '../../demo/hardware/engine/story.ts';
import { checkDiagram, checkRuns, checkStory, describedCores } from './hardware-support.ts';

describe.each(describedCores)('the walkthrough of %s', (name) => {
  test.each(['toy', 'full'])('names only what the %s core has', async (size) => {
    const [walkthrough, core] = [await loadWalkthrough(name), await loadCore(name, { size })];
    expect(Object.keys(walkthrough.stories).sort()).toEqual([...core.operations].sort());
    checkDiagram(walkthrough.diagram, core);
    for (const operation of core.operations) {
      checkStory(storyOf(walkthrough, operation, core.parameters), walkthrough.diagram, core);
    }
  });

  test('has a chapter and pictures for every phase, and agrees with the software', () =>
    checkRuns(name, 'toy'));
});
