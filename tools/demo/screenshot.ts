// Takes screenshots of the demo, as PNG files.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launch } from '../browsers.ts';
import { buildSite, serveSite } from './build.ts';

const USAGE = `Usage: tsx tools/demo/screenshot.ts --out FOLDER [--width 1440] [--dark] [--whole] QUERY...
A query is the hardware page's, such as "core=mdpc-encoder&size=full&cycle=100".`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string' },
    width: { type: 'string', default: '1440' },
    dark: { type: 'boolean' },
    whole: { type: 'boolean' },
  },
});
if (values.out === undefined || positionals.length === 0) throw new Error(USAGE);
mkdirSync(values.out, { recursive: true });

const server = await serveSite(await buildSite());
const browser = await launch('chromium');
try {
  const viewport = { width: Number(values.width), height: 900 };
  const page = await browser.newPage({ viewport, colorScheme: values.dark ? 'dark' : 'light' });
  page.on('pageerror', (error) => console.error(error));
  for (const [index, query] of positionals.entries()) {
    await page.goto(`${server.url}hardware.html?${query}`);
    await page.locator('#source code + code, .paper, [role=alert]').first().waitFor({ timeout: 60_000 });
    await page.locator('.job').waitFor({ state: 'detached', timeout: 300_000 });
    for (const alert of await page.getByRole('alert').allTextContents()) console.error(alert);
    await page.evaluate(() => document.fonts.ready);
    if (values.whole) {
      await page.setViewportSize({
        ...viewport,
        height: await page.evaluate(() => document.body.scrollHeight),
      });
    }
    const path = join(values.out, `${index + 1}.png`);
    await page.screenshot({ path });
    await page.setViewportSize(viewport);
    console.log(`${path}: ${query}`);
  }
} finally {
  await browser.close();
  server.close();
}
