import { serveFiles } from '../tools/serve.ts';

/** An isolated page gets finer timers. */
const headers = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Serves an empty page that runs `script`. */
export function serve(script: string) {
  // tsx wraps named functions in a helper, `__name`, which a function that is sent as text then needs.
  const page = `<script>${script}; const __name = (value) => value;</script>`;
  return serveFiles(new Map([['index.html', page]]), { headers });
}
