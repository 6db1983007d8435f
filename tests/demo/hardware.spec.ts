import { readFileSync } from 'node:fs';
import { coreNames } from 'codekem/hw';
import { enter, expect, expectAccessible, saved, stat, test } from './fixtures.ts';
import {
  atCycle,
  button,
  cycleOf,
  expectResult,
  expectShown,
  hex,
  number,
  onesOf,
  open,
  ready,
  simulate,
} from './hardware-page.ts';

test.use({ viewport: { width: 800, height: 600 } });

const core = 'mdpc-decoder-parallel';
const decoding = (options) => simulate(core, 'decrypt', options);
const syndrome = (page) => page.locator('[data-picture^=Syndrome]').first();

async function submit(field, text) {
  await enter(field, text);
  await field.press('Enter');
}

test('the gallery leads to a walkthrough, and both are accessible at any width', { tag: '@once' }, async ({
  page,
}) => {
  await page.goto('hardware.html');
  await expect(page.locator('.paper li code')).toHaveCount(coreNames.length);
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByRole('link', { name: 'The parallel decoder' }).click();
  await ready(page);
  await button(page, 'Next bit flip').click();
  await expect(page.locator('#chapter')).toHaveAttribute('data-chapter', 'pass');
  await expectAccessible(page);
});

test('keys and clicks move one cursor for pictures, source and waveforms, which save as FST', async ({
  page,
}) => {
  const simulation = await decoding();
  const { run } = simulation;
  const [first, second] = run.finish().phases;
  await open(page, { core });
  for (const [key, cycle] of [
    ['ArrowRight', 1],
    ['Shift+ArrowRight', first.cycles],
    ['Shift+ArrowRight', first.cycles + second.cycles],
    ['ArrowLeft', first.cycles + second.cycles - 1],
    ['Shift+ArrowLeft', first.cycles],
  ]) {
    await page.keyboard.press(key);
    run.seek(cycle);
    await expectShown(page, simulation);
  }

  await page.locator('[data-block=controller]').press('Enter');
  await expect(page.locator('#source .marked')).toContainText('StCheck:');
  const file = await stat(page, 'File').textContent();
  expect(await page.locator('#source pre').textContent()).toBe(readFileSync(file, 'utf8'));
  await expect(page.locator('[data-block=zero]')).toHaveClass(/lit/);
  await expect(page.locator('[data-block=tree0]')).not.toHaveClass(/lit/);

  const painted = () =>
    syndrome(page)
      .locator('canvas')
      .evaluate((canvas) => canvas.toDataURL());
  const before = await painted();
  await page.getByRole('slider').press('Home');
  await atCycle(page, 0);
  expect(await painted()).not.toBe(before);
  await submit(page.getByLabel('Cycle', { exact: true }), String(first.cycles));
  await atCycle(page, first.cycles);
  expect(await painted()).toBe(before);

  await page.getByLabel('As text', { exact: true }).check();
  const [, list] = /Ones at: (.*)\./.exec(await syndrome(page).locator('pre').textContent());
  const listed = list.split(', ').flatMap((part) => {
    const [from, to = from] = part.split(' to ').map(Number);
    return Array.from({ length: to - from + 1 }, (_, i) => from + i);
  });
  expect(listed).toEqual(onesOf(run.read('syndrome')));

  await page.getByRole('slider').press('Home');
  await button(page, 'Zoom in').click();
  await expect(stat(page, 'Window')).toHaveText('8 cycles');
  const waves = page.locator('.waves svg');
  await expect(waves.locator('.wave').first().locator('text')).toHaveText(['Syndrome']);
  const { width } = await waves.boundingBox();
  await waves.click({ position: { x: (width * 5.5) / 8, y: 30 } });
  await atCycle(page, 5);

  for (const [label, options] of [
    ['This window', { to: 7 }],
    ['All cycles', {}],
  ]) {
    const { name, content } = await saved(page, button(page, label));
    expect(name).toMatch(/^mdpc-decoder-parallel.*\.fst$/);
    expect(hex(content)).toBe(hex(await run.trace(options)));
  }
});

test('a new seed and extra errors run again, and go into the address', { tag: '@once' }, async ({ page }) => {
  await open(page, { core, chapter: 'ending' });
  await submit(page.getByLabel('Seed', { exact: true }), '7');
  await expect(page).toHaveURL(/seed=7/);
  await expectResult(page, await decoding({ seed: 7 }));

  await submit(page.getByLabel('Extra errors'), '3, 131');
  await expect(page).toHaveURL(/flip=3,131&chapter=ending/);
  const change = (input) => {
    input.cipherText[0] ^= 8;
    input.cipherText[input.cipherText.length / 2] ^= 1;
    return input;
  };
  const damaged = await decoding({ seed: 7, change });
  expect(damaged.run.finish().output).toBeNull();
  await expectResult(page, damaged);

  await button(page, 'Step back').click();
  damaged.run.step(-1);
  await expect(page).toHaveURL(new RegExp(`chapter=check&cycle=${damaged.run.cycle}$`));
  await page.reload();
  await expectShown(page, damaged);

  await submit(page.getByLabel('Extra errors'), '262');
  await expect(page.getByRole('alert')).toContainText('at most 261');
});

test('at the real size it plays, stands beside the paper, and comes back from its address', async ({
  page,
}) => {
  const simulation = await decoding({ size: 'full' });
  const { run } = simulation;
  const { paper } = simulation.core;
  await open(page, { core, chapter: 'ending' });
  await page.getByRole('button', { name: 'The same at the real size' }).click();
  await expect(page).toHaveURL(/size=full/);
  await expectResult(page, simulation);
  await expect(page.locator('#cycles .total .theirs')).toHaveText(number(paper.cycles.decrypt.total));
  const { luts } = JSON.parse(readFileSync(`hw/area/${core}.json`, 'utf8'));
  await expect(page.locator('#area tbody td')).toContainText([number(luts), number(paper.luts)]);

  await page.getByLabel('Speed').selectOption('5000');
  await button(page, 'Play').click();
  await expect.poll(() => cycleOf(page)).toBeGreaterThan(1000);
  await button(page, 'Pause').click();
  await button(page, 'Step back').click();
  run.seek(Number(await page.getByLabel('Cycle', { exact: true }).inputValue()));
  await expectShown(page, simulation);
  await expect(page).toHaveURL(new RegExp(`cycle=${run.cycle}$`));
  await page.reload();
  await expectShown(page, simulation);
});

test('the result gives the time at the routed clock rate', { tag: '@once' }, async ({ page }) => {
  const { mhz } = JSON.parse(readFileSync('hw/timing/niederreiter-encrypt.json', 'utf8'));
  await page.goto('hardware.html?core=niederreiter-encrypt&size=full&chapter=ending');
  const cycles = Number(await page.locator('[data-stat=Cycles]').textContent());
  const microseconds = Number((cycles / mhz).toPrecision(3));
  await expect(page.locator('#result [data-stat=Time]')).toHaveText(`${microseconds} µs`);
  await expect(page.locator('#result')).toContainText(`at ${Math.round(mhz)} MHz, placed and routed`);
});

test('a long run can be cancelled, and two run side by side', { tag: '@once' }, async ({ page }) => {
  await page.goto('hardware.html?core=mceliece348864-light&size=full');
  await expect(page.locator('.job')).toContainText(/Simulating: [\d,]+ cycles/);
  await button(page, 'Cancel').dispatchEvent('click');
  await expect(button(page, 'Run again')).toBeVisible();

  await page.getByLabel('Toy').check();
  await page.getByLabel('Decapsulate').check();
  await page.locator('.setup select').selectOption('kept');
  const { core, input, run: fresh } = await simulate('mceliece348864-light', 'decapsulate');
  core.run('decapsulate', input);
  const runs = [core.start('decapsulate', input), fresh];
  const totals = runs.map((run) => run.finish().cycles);
  await expect(stat(page, 'Cycles')).toHaveText(totals.map(number));

  await submit(page.getByLabel('Cycle', { exact: true }), totals[0] - 1);
  for (const run of runs) run.seek(totals[0] - 1);
  expect(runs[0].phase).not.toBe(runs[1].phase);
  await expect(page.locator('.scene h3 small')).toHaveText(runs.map(({ phase }) => phase));
});

test('a bad address gets a message', { tag: '@once' }, async ({ page }) => {
  for (const [query, message] of [
    ['core=<b>x</b>', 'not "<b>x</b>"'],

    [`core=${core}&cycle=999999`, 'There is no cycle 999,999'],
  ]) {
    await page.goto(`hardware.html?${encodeURI(query)}`);
    await expect(page.getByRole('alert')).toContainText(message);
  }
});
