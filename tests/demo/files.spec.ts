import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { button, expect, expectAccessible, saved, stat, test } from './fixtures.ts';

const KEM = 'mceliece348864f';
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
const path = (name) => test.info().outputPath(name);
const codekem = (args, input) =>
  execFileSync(process.execPath, [resolve('dist/cli/codekem.js'), ...args], {
    cwd: path(''),
    input,
    maxBuffer: 1 << 26,
  });
const choose = (page, label, name, content) =>
  page
    .getByLabel(label)
    .setInputFiles({ name, buffer: Buffer.from(content), mimeType: 'application/octet-stream' });

async function open(page) {
  await page.goto('./');
  return ['Your key', 'Encrypt', 'Decrypt'].map((name) => page.getByRole('region', { name, exact: true }));
}

async function makeKey(card) {
  await card.getByRole('combobox').selectOption(KEM);
  await button(card, 'Make a key pair').click();
  await expect(stat(card, 'Fingerprint')).toHaveText(/^[0-9a-f]{64}$/);
}

/** A text as Windows' editors and shells save it. One is enough for the slower browser. */
function variants(text, browserName) {
  const crlf = text.replaceAll('\n', '\r\n');
  const utf16 = () => Buffer.from(`\ufeff${crlf}`, 'utf16le');
  if (browserName === 'firefox') return { utf16le: utf16() };
  return { plain: text, crlf, bom: `\ufeff${text}`, utf16le: utf16(), utf16be: utf16().swap16() };
}

test('the command takes the page’s keys and files, and the page the command’s files', async ({ page }) => {
  const [key, encrypt, decrypt] = await open(page);
  await makeKey(key);
  const message = '<img src=x> naïve ✓';
  await encrypt.getByLabel('Message').fill(message);
  await button(encrypt, 'Encrypt for me').click();
  const note = await saved(page, button(encrypt, 'Download'));
  expect(note.name).toBe('message.txt.age');
  await expect(stat(encrypt, 'Size')).toHaveText(`${note.content.length.toLocaleString('en-US')} bytes`);
  await button(encrypt, 'Try to decrypt it').click();
  await expect(decrypt.getByRole('textbox')).toHaveValue(message);

  // That file would be lost with the key, which is not saved yet.
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await Promise.all([asked, button(key, 'Make a key pair').click()]);

  const secret = await saved(page, button(key, 'Save secret key'));
  const recipient = await saved(page, button(key, 'Save public key'));
  for (const { name, content } of [secret, recipient]) writeFileSync(path(name), content);
  expect(`${codekem(['inspect', recipient.name])}`).toContain(await stat(key, 'Fingerprint').textContent());
  expect(`${codekem(['decrypt', '-i', secret.name], note.content)}`).toBe(message);

  const photo = randomBytes((1 << 20) + 1);
  await choose(
    page,
    'Open an encrypted file',
    'photo.jpg.age',
    codekem(['encrypt', '-r', recipient.name], photo),
  );
  await expect(stat(decrypt, 'Name')).toHaveText('photo.jpg');
  const opened = await saved(page, button(decrypt, 'Download'));
  expect([opened.name, digest(opened.content)]).toEqual(['photo.jpg', digest(photo)]);

  const traces = await page.evaluate(async () => [
    location.search,
    location.hash,
    document.cookie,
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()),
  ]);
  expect(traces).toEqual(['', '', '']);
});

test('the page takes the command’s keys, however they were saved', async ({ page, browserName }) => {
  const [fingerprint] = `${codekem(['keygen', '--kem', KEM, '-o', 'bob'])}`.match(/[0-9a-f]{64}/);
  const [secret, recipient] = ['bob.key', 'bob.pub'].map((name) => readFileSync(path(name), 'utf8'));
  const [key, encrypt, decrypt] = await open(page);

  for (const content of Object.values(variants(recipient, browserName))) {
    await choose(page, 'For someone else?', 'bob.key', secret);
    await expect(encrypt.getByRole('alert')).toContainText(/^bob\.key: .*this is an identity/);
    await choose(page, 'For someone else?', 'bob.pub', content);
    await expect(stat(encrypt, 'Their fingerprint')).toHaveText(fingerprint);
  }
  await encrypt.getByText('Or take a file').evaluate((zone) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['dropped'], '<b>notes.txt'));
    zone.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await button(encrypt, 'Encrypt for them').click();
  await expect(stat(encrypt, 'Name')).toHaveText('<b>notes.txt.age');
  expect(
    `${codekem(['decrypt', '-i', 'bob.key'], (await saved(page, button(encrypt, 'Download'))).content)}`,
  ).toBe('dropped');

  await button(encrypt, 'Try to decrypt it').click();
  await expect(decrypt).toContainText('Now open the secret key for <b>notes.txt.age');
  for (const [name, content] of Object.entries(variants(secret, browserName))) {
    await choose(page, 'Or open a secret key', `${name}.key`, content);
    await expect(stat(key, 'Key name')).toHaveText(name);
    await expect(stat(key, 'Fingerprint')).toHaveText(fingerprint);
    await expect(decrypt.getByRole('textbox')).toHaveValue('dropped');
  }
  expect(digest((await saved(page, button(key, 'Save public key'))).content)).toBe(digest(recipient));
});

test('a wrong key or a damaged file gets a message, and no output', { tag: '@once' }, async ({ page }) => {
  const [key, encrypt, decrypt] = await open(page);
  await makeKey(key);
  await choose(page, 'Or take a file', 'zeros', Buffer.alloc(200_000));
  await button(encrypt, 'Encrypt for me').click();
  const { content } = await saved(page, button(encrypt, 'Download'));
  await saved(page, button(key, 'Save secret key'));

  const cases = [
    ['other.age', readFileSync('tests/fixtures/age/message.age'), /^other\.age: .*not encrypted to/],
    ['flipped.age', content.map((byte, i) => (i === 150_000 ? byte ^ 1 : byte)), /^flipped\.age: .*damaged/],
    ['short.age', content.subarray(0, 150_000), /^short\.age: .*damaged/],
    ['<i>.age', 'Dear Bob', /^<i>\.age: .*some other text/],
  ];
  for (const [name, bytes, message] of cases) {
    await choose(page, 'Open an encrypted file', name, bytes);
    await expect(decrypt.getByRole('alert')).toHaveText(message);
    await expect(button(decrypt, 'Download')).toHaveCount(0);
  }

  // The key in use outlives a bad one. A bad recipient must not fall back to it.
  await choose(page, 'Or open a secret key', 'empty.key', '');
  await expect(key.getByRole('alert')).toHaveText(/^empty\.key: .*empty/);
  await choose(page, 'For someone else?', 'bob.pub', 'Dear Bob');
  await expect(encrypt.getByRole('alert')).toBeVisible();
  await expect(button(encrypt, /^Encrypt for/)).toBeDisabled();
  await choose(page, 'Open an encrypted file', 'zeros.age', content);
  await expect(stat(decrypt, 'Size')).toHaveText('200,000 bytes');
  await expectAccessible(page);
});
