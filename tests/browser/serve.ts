import { json } from 'node:stream/consumers';
import { serveFiles } from '../../tools/serve.ts';

/** The policy that docs/runtimes.md gives, and the same without the directive that WebAssembly needs. */
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
export const STRICT_POLICY = "default-src 'self'";

/** `receive` is middleware that takes a page's report, and `posted` resolves to the first one. */
export function mailbox() {
  let deliver = (_report) => {};
  const posted = new Promise((resolve) => {
    deliver = resolve;
  });
  async function receive(request, response, next) {
    if (request.method !== 'POST') return next();
    deliver(await json(request));
    response.writeHead(204).end();
  }
  return { posted, receive };
}

/** Serves `files`, a map from path to content, on loopback. */
export async function serve(files, policy = POLICY) {
  const { posted, receive } = mailbox();
  const site = await serveFiles(new Map(Object.entries(files)), {
    headers: { 'content-security-policy': policy },
    otherwise: (request, response) => receive(request, response, () => response.writeHead(404).end()),
  });
  return { ...site, posted };
}
