import { existsSync } from 'node:fs';
import { coreNames, loadCore } from 'codekem/hw';
import { loadWalkthrough } from '../../demo/hardware/catalog.ts';
import { expect, test } from './fixtures.ts';
import { button, expectResult, expectShown, open, simulate } from './hardware-page.ts';

for (const name of coreNames.filter((name) => existsSync(`demo/hardware/cores/${name}.ts`))) {
  test(`${name} goes from its first cycle to a checked result`, async ({ page }) => {
    const { parameters } = await loadCore(name, { size: 'toy' });
    for (const [operation, tell] of Object.entries((await loadWalkthrough(name)).stories)) {
      const story = tell(parameters);
      const change = Object.values(story.scenarios ?? {})[0]?.runs[0].input;
      const simulation = await simulate(name, operation, { change });
      const { run } = simulation;
      const chapter = page.locator('#chapter h2');
      await open(page, { core: name, operation });
      await expect(chapter).toHaveText(story.opening.title);
      await expectShown(page, simulation);

      const [[event, noun]] = Object.entries(story.events);
      expect(run.until(event), `seed 1 has a ${noun}`).toBe(true);
      await page.keyboard.press('e');
      await expectShown(page, simulation);

      await button(page, 'Step back').click();
      run.step(-1);
      await expectShown(page, simulation);
      await expect(chapter).toHaveText(story.chapters[run.phase].title);

      await button(page, 'To the end').click();
      await expectResult(page, simulation);
      await expectShown(page, simulation);
      await expect(chapter).toHaveText(story.ending.title);
    }
  });
}
