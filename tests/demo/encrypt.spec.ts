import { gzipSync } from 'node:zlib';
import * as classic from 'codekem';
import * as goppa from 'codekem/goppa';
import * as mdpc from 'codekem/mdpc';
import { button, enter, expect, expectAccessible, PHONE, rowsOf, stat, test } from './fixtures.ts';

const KEMS = [classic, mdpc, goppa].flatMap(Object.values).filter((value) => value.encapsulate);
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const schemeSelect = (page) => page.locator('#exchange').getByRole('combobox');

/** The bytes that the page shows of each field, and where it says that they start. */
async function shownFields(page, name) {
  const fields = page.getByRole('region', { name, exact: true }).locator('dl > div');
  await fields.first().waitFor();
  const [ranges, bytes] = await Promise.all(
    ['small', 'code'].map((part) => fields.locator(part).allTextContents()),
  );
  return ranges.map((range, i) => ({
    start: Number(range.match(/[\d,]+/)[0].replaceAll(',', '')),
    bytes: Buffer.from(bytes[i].replace(/\W/g, ''), 'hex'),
  }));
}

test('the first page is light, and its primer works by keyboard', async ({ page, site }) => {
  const loaded = new Set();
  page.on('request', (request) => loaded.add(request.url().slice(site.url.length) || 'index.html'));
  await page.goto('./');
  const verdict = page.getByRole('region', { name: 'The idea' }).getByRole('status');
  await expect(verdict).toContainText('The counts point to columns 5 and 19');
  await page.evaluate(() => document.fonts.ready.then(() => {}));
  expect([...loaded]).toEqual(expect.arrayContaining(['encrypt/main.js', expect.stringMatching(/woff2$/)]));
  expect([...loaded].reduce((sum, name) => sum + gzipSync(site.files.get(name)).length, 0)).toBeLessThan(
    300_000,
  );

  await button(page, /^Column 1:/).focus();
  for (const key of ['End', 'ArrowLeft', 'Space', 'Home', 'ArrowRight', 'Enter'])
    await page.keyboard.press(key);
  await expect(verdict).toContainText('The counts point to columns 2 and 5');
  await button(page, /^Column 3:/).click();
  await expect(verdict).toContainText('Too many errors. The sender picked columns 2, 3 and 5');

  const names = await schemeSelect(page).locator('option').allTextContents();
  expect(names.sort()).toEqual(KEMS.map((kem) => kem.name).sort());

  await button(page, 'Use the dark theme').click();
  await page.getByRole('link', { name: 'Decoder lab' }).click();
  await expect(button(page, 'Use the light theme')).toBeVisible();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(20, 23, 28)');
});

test('an exchange shows the bytes and secrets that the library gives', async ({ page }) => {
  const kem = classic.mceliece348864f;
  await page.setViewportSize(PHONE);
  await page.goto('./');
  await expect(stat(page, 'Standing')).toHaveText(kem.security.note);
  await button(page, 'Make a key').click();
  const secretFields = await shownFields(page, 'Secret key');
  const { publicKey, secretKey } = kem.keygen(secretFields[0].bytes);
  expect(secretFields.map(({ start }) => start)).toEqual([0, 32, 40, 168, 6056]);
  for (const { start, bytes } of secretFields)
    expect(hex(bytes)).toBe(hex(secretKey.slice(start, start + bytes.length)));
  expect(hex((await shownFields(page, 'Public key'))[0].bytes)).toBe(hex(publicKey.slice(0, 20)));
  await expect(stat(page, 'Public key')).toHaveText('261,120 bytes');

  await button(page, 'Encapsulate').click();
  const [{ bytes: cipherText }] = await shownFields(page, 'Ciphertext');
  const secret = hex(kem.decapsulate(cipherText, secretKey));
  await expect(stat(page, 'Bob’s secret')).toHaveText(secret);
  await button(page, 'Decapsulate').click();
  await expect(stat(page, 'Alice’s secret')).toHaveText(secret);
  for (const name of ['Make a key', 'Encapsulate', 'Decapsulate'])
    await expect(stat(page, name)).toHaveText(/^[1-9][\d.,]* [µm]?s$/);

  await enter(page.getByLabel('From byte'), 92);
  await button(page, /^Byte 95, bit 6/).click();
  cipherText[95] ^= 1 << 6;
  const rejection = hex(kem.decapsulate(cipherText, secretKey));
  await expect(stat(page, 'Alice’s secret')).toHaveText(rejection);
  const differing = (BigInt(`0x${secret}`) ^ BigInt(`0x${rejection}`)).toString(2).replaceAll('0', '').length;
  await expect(page.getByText(`differs from Bob’s in ${differing} of 256 bits`)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Undo the flip').click();
  await expect(page.getByText('The secrets match.')).toBeVisible();
});

test('a bad address, a cancelled key and a refused ciphertext each get a message', { tag: '@once' }, async ({
  page,
}) => {
  await page.goto('./?scheme=<img src=x>');
  await expect(page.getByRole('alert')).toContainText('The address gives “<img src=x>” for scheme');

  await schemeSelect(page).selectOption('goppaMcEliece6624');
  // A lucky key could be done before a second call from the test arrived.
  await button(page, 'Make a key').evaluate(async (start) => {
    start.click();
    await new Promise(requestAnimationFrame);
    document.querySelector('#exchange progress + button').click();
  });
  await expect(page.getByText('Cancelled.')).toBeVisible();
  await expect(button(page, 'Encapsulate')).toBeDisabled();

  await schemeSelect(page).selectOption('mdpcNiederreiter4801');
  await expect(page).toHaveURL(/\?scheme=mdpcNiederreiter4801$/);
  await expect(stat(page, 'Standing')).toContainText('Use each key pair once');
  await button(page, 'Make a key').click();
  await button(page, 'Encapsulate').click();
  await expect(stat(page, 'Ciphertext')).toHaveText('601 bytes');
  await enter(page.getByLabel('From byte'), 598);
  await expect(page.getByText('From 0 to 597')).toBeVisible();
  await enter(page.getByLabel('From byte'), 597);
  await button(page, 'Byte 600, bit 7: 0').click();
  await expect(page.locator('#exchange').getByRole('alert')).toContainText(/ciphertext/i);
  await expect(stat(page, 'Alice’s secret')).toHaveCount(0);
});

test('one button compares the schemes', { tag: '@once' }, async ({ page }) => {
  await page.goto('./');
  await button(page, `Compare all ${KEMS.length} schemes`).click();
  const table = page.getByRole('region', { name: 'Sizes and times' });
  await page.getByRole('progressbar').waitFor({ state: 'detached' });

  const rows = await rowsOf(table);
  const sizesOf = ({ name, lengths: { publicKey, secretKey, cipherText } }) =>
    [name, publicKey, secretKey, cipherText].map(String);
  expect(rows.map((row) => row.slice(0, 4)).sort()).toEqual(KEMS.map(sizesOf).sort());
  const timed = rows.filter((row) => row.slice(4).every((time) => /^[1-9][\d.]* [µm]?s$/.test(time)));
  expect(timed).toHaveLength(KEMS.length);
  await expectAccessible(page);
});
