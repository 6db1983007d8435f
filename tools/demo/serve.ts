import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { POLICY, type Site } from './build.ts';

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.woff2': 'font/woff2',
};

/** Serves the site on loopback, under the path `base`. Port 0 takes any free port. */
export async function serveSite(site: Site, { port = 0, base = '/' } = {}) {
  const server = createServer((request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const name = path.slice(base.length) || 'index.html';
    const content = path.startsWith(base) ? site.get(name) : undefined;
    if (content === undefined) return response.writeHead(404).end('Not found');
    // A page carries its policy, but a worker gets one only from a header.
    const headers = { 'content-type': TYPES[extname(name)], 'content-security-policy': POLICY };
    return response.writeHead(200, headers).end(content);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
