import { coreNames, loadCore } from 'codekem/hw';
import { loadWalkthrough } from '../../demo/hardware/catalog.ts';
import { expect, test } from './fixtures.ts';
import { expectResult, expectShown, open, simulate } from './hardware-page.ts';

test.use({ viewport: { width: 640, height: 400 } });

async function follow(page, name, operation, story) {
  const change = Object.values(story.scenarios ?? {})[0]?.runs[0].input;
  const simulation = await simulate(name, operation, { change });
  const { run } = simulation;
  await expectShown(page, simulation, story.opening.title);

  const [[event, noun]] = Object.entries(story.events);
  await page.keyboard.press('e');
  if (!run.until(event)) {
    await expect(page.getByText(`No ${noun} comes after cycle 0.`)).toBeVisible();
    await page.keyboard.press('Shift+ArrowRight');
    run.seek(run.phases[0].cycles);
  }
  await expectShown(page, simulation);

  run.step(-1);
  await page.keyboard.press('ArrowLeft');
  await expectShown(page, simulation, story.chapters[run.phase].title);

  run.finish();
  await page.locator('[aria-label="To the end"]').dispatchEvent('click');
  await expectShown(page, simulation, story.ending.title);
  await expectResult(page, simulation);
}

// One test, since a new page for each core would double the time.
test('every core goes from its first cycle to a checked result', async ({ page }) => {
  test.setTimeout(600_000);
  for (const name of coreNames) {
    const { parameters } = await loadCore(name, { size: 'toy' });
    const stories = Object.entries((await loadWalkthrough(name)).stories);
    await open(page, { core: name });
    for (const [index, [operation, tell]] of stories.entries()) {
      if (index > 0)
        await page.locator('.choice:has-text("Operation") input').nth(index).dispatchEvent('click');
      await test.step(`${name}: ${operation}`, () => follow(page, name, operation, tell(parameters)));
    }
  }
});
