// Each browser opens a URL, and stays until `done` settles.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { launch } from '../../../tools/browsers.ts';
import { serve } from '../../browser/serve.ts';
import { run } from '../../package/programs.ts';
import { ALL } from '../../support/depth.ts';

const throughPlaywright = (name) => async (url, done) => {
  const browser = await launch(name);
  try {
    await (await browser.newPage()).goto(url, { waitUntil: 'commit', timeout: 0 });
    return await done;
  } finally {
    await browser.close();
  }
};

export async function freePort() {
  const { url, close } = await serve({});
  close();
  return new URL(url).port;
}

/** Runs a server for the length of `use`, which starts once `url` answers. It ends with all its children. */
export async function withServer(program, args, { url, ...options }, use) {
  const server = spawn(program, args, { ...options, detached: true, stdio: ['ignore', 'ignore', 'pipe'] });
  const errors = server.stderr.toArray();
  const exited = once(server, 'exit');
  try {
    while (!(await fetch(url).catch(() => false))) {
      if (server.exitCode !== null) throw new Error(`${program} ended: ${(await errors).join('')}`);
      await setTimeout(100);
    }
    return await use();
  } finally {
    if (server.exitCode === null) process.kill(-server.pid);
    await exited;
  }
}

/** Playwright's WebKit is a download of its own, so this drives the system's WebKitGTK through WebDriver. */
async function webKit(url, done, env = {}) {
  const install = 'apt-get install webkit2gtk-driver xvfb xauth';
  for (const program of ['WebKitWebDriver', 'xvfb-run', 'xauth']) {
    await run('which', [program]).catch(() =>
      Promise.reject(new Error(`${program} is missing. Run: ${install}`)),
    );
  }
  const port = await freePort();
  const driver = `http://127.0.0.1:${port}`;
  async function command(method, path, body) {
    const response = await fetch(driver + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver: ${JSON.stringify(value)}`);
    return value;
  }

  const args = ['-a', 'WebKitWebDriver', '--host=127.0.0.1', `--port=${port}`];
  return withServer(
    'xvfb-run',
    args,
    { url: `${driver}/status`, env: { ...process.env, ...env } },
    async () => {
      const capabilities = { alwaysMatch: { pageLoadStrategy: 'none' } };
      const { sessionId } = await command('POST', '/session', { capabilities });
      try {
        await command('POST', `/session/${sessionId}/url`, { url });
        return await done;
      } finally {
        await command('DELETE', `/session/${sessionId}`);
      }
    },
  );
}

export const browsers = {
  Chromium: throughPlaywright('chromium'),
  Firefox: throughPlaywright('firefox'),
  WebKit: webKit,
};

/** What the page of `site` posts. */
export async function visit(browser, site, policy, env) {
  const { url, posted, close } = await serve(site, policy);
  const silence = once(AbortSignal.timeout(ALL ? 900_000 : 240_000), 'abort');
  try {
    return await browsers[browser](
      url,
      Promise.race([posted, silence.then(() => 'The page never reported')]),
      env,
    );
  } finally {
    close();
  }
}
