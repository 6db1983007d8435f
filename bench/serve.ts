import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** An isolated page gets finer timers. */
const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Serves an empty page that runs `script`. */
export async function serve(script: string): Promise<{ url: string; close(): void }> {
  // tsx wraps named functions in a helper, `__name`, which a function that is sent as text then needs.
  const page = `<script>${script}; const __name = (value) => value;</script>`;
  const server = createServer((_, response) => response.writeHead(200, HEADERS).end(page));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => server.close() };
}
