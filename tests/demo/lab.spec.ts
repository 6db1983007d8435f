import { measureDecoder, traceDecoder } from 'codekem/mdpc';
import { button, enter, expect, expectAccessible, PHONE, rowsOf, stat, test } from './fixtures.ts';

const count = (value) => value.toLocaleString('en-US');
const radio = (page, group, name) =>
  page.getByRole('group', { name: group, exact: true }).getByRole('radio', { name, exact: true });

/** Checks the figures and the histogram against the library's trace of the same trial. */
async function expectPass(page, { passes }, index) {
  const { threshold, errors, flips, counters, syndromeWeight, syndromeWeightAfter } = passes[index];
  const fixed = flips.filter((position) => errors.includes(position)).length;
  const left = errors.length + flips.length - 2 * fixed;
  await expect(stat(page, 'Failed checks')).toHaveText(
    `${count(syndromeWeight)} → ${count(syndromeWeightAfter)}`,
  );
  await expect(stat(page, 'Pass')).toHaveText(`${index + 1} of ${passes.length}`);
  await expect(stat(page, 'Threshold')).toHaveText(`${threshold}`);
  await expect(stat(page, 'Wrong bits')).toHaveText(`${errors.length} → ${left}`);
  await expect(
    page.getByRole('img', { name: `${fixed} wrong bits are fixed, ${errors.length - fixed} are missed` }),
  ).toBeVisible();

  const histogram = [...new Set(counters.toSorted())].map((value) => {
    const wrong = errors.filter((position) => counters[position] === value).length;
    return [value, counters.filter((counter) => counter === value).length - wrong, wrong].map(String);
  });
  expect(await rowsOf(page.getByLabel('Counters', { exact: true }))).toEqual(histogram);
}

test('a decoding steps forward and back, plays to its end, and has an address', async ({ page }) => {
  await page.goto('lab.html');
  const trace = await traceDecoder({ decoder: 'B' });
  await expectPass(page, trace, 0);
  await button(page, 'Next pass').press('Enter');
  await expectPass(page, trace, 1);
  await button(page, 'Back').press('Enter');
  await expectPass(page, trace, 0);
  await page.getByRole('slider', { name: 'Pass' }).press('ArrowRight');
  await button(page, 'Play').click();
  await expectPass(page, trace, 2);
  await expect(stat(page, 'Outcome')).toHaveText('Decodes in 3 passes');
  await expect(button(page, 'Play')).toBeVisible();

  await radio(page, 'Decoder', 'D2').check();
  await radio(page, 'Bits in a word', '65,542').check();
  await expectPass(page, await traceDecoder({ r: 32771, decoder: 'D2' }), 0);
  await radio(page, 'Bits in a word', '19,714').check();
  await expectPass(page, await traceDecoder({ r: 9857, decoder: 'D2' }), 0);
  await page.getByRole('slider', { name: 'Errors' }).press('ArrowRight');
  await enter(page.getByLabel('Trial', { exact: true }), 7);
  await expect(page).toHaveURL(/\?r=9857&decoder=D2&errors=135&trial=7$/);
  await page.reload();
  await expectPass(page, await traceDecoder({ r: 9857, decoder: 'D2', errors: 135, firstTrial: 7 }), 0);

  // A bad address gets a message for each fault, and the rest of it holds.
  await page.goto('lab.html?r=5&decoder=C2&errors=1e9&trial=<b>');
  await expect(page.getByRole('alert')).toHaveText([
    'The address gives “5” for r, which must be one of 4801, 9857, 32771. Showing 4801 instead.',
    /“1e9” for errors, which must be a whole number from 1 to 130/,
    /“<b>” for trial/,
  ]);
  await expectPass(page, await traceDecoder({ decoder: 'C2' }), 0);
});

test('trials fill in the curve beside the paper’s, and a failure can be watched', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('lab.html');
  const table = page.getByRole('region', { name: 'Failure rates' });
  await radio(page, 'Most trials to a point', '100,000').check();
  await button(page, 'Run trials').click();
  await expect(button(table, /^Watch/).first()).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled.')).toBeVisible();

  await radio(page, 'Most trials to a point', '100').check();
  await button(page, 'Run trials').click();
  await expect(page.getByText('The paper’s figures fit')).toBeVisible();
  const options = { decoder: 'B', errors: 90, sampler: 'toggle' };
  const { failures, meanIterations, firstFailure } = await measureDecoder({ ...options, trials: 100 });
  const rows = await rowsOf(table);
  expect(rows[6]).toEqual([
    '90',
    '15.3%',
    '100',
    `${failures}`,
    `${failures}%`,
    expect.stringMatching(/% to .*%/),

    meanIterations.toFixed(2),
    `Watch trial ${firstFailure}`,
  ]);
  await expect(page.locator('.curve circle')).toHaveCount(rows.filter((row) => row[3] !== '0').length);
  await expect(page.locator('.curve .published path')).toHaveCount(7);

  await table.locator('tbody tr').nth(6).getByRole('button').click();
  await expect(stat(page, 'Outcome')).toHaveText('Fails after 10 passes');
  await expectPass(page, await traceDecoder({ ...options, firstTrial: firstFailure }), 0);
  await expectAccessible(page);
});
