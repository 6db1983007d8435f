import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';

/** The content of each file, by its path within the site. */
export type Site = Map<string, Uint8Array | string>;

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.woff2': 'font/woff2',
};

export interface Hosting {
  headers?: Record<string, string>;
  /** By default, any free port. */
  port?: number;
  base?: string;
  /** Gets the requests for which the site has no file. */
  otherwise?: RequestListener;
}

const notFound: RequestListener = (_, response) => response.writeHead(404).end('Not found');

/** Serves a site on loopback, under the path `base`. */
export async function serveFiles(site: Site, { headers, port, base = '/', otherwise = notFound }: Hosting) {
  const server = createServer((request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const name = path.slice(base.length) || 'index.html';
    const content = request.method !== 'POST' && path.startsWith(base) ? site.get(name) : undefined;
    if (content === undefined) return otherwise(request, response);
    response.writeHead(200, { 'content-type': TYPES[extname(name)], ...headers }).end(content);
  });
  await once(server.listen(port ?? 0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
