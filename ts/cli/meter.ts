/** Also the delay before the first drawing, so that a quick run shows nothing. */
const REDRAW_MS = 200;
const CLEAR_TO_END = '\x1b[K';

/** The line for a run that has done some of its work. It is cut to the terminal's `columns`. */
export type Draw = (done: number, seconds: number, columns: number) => string;

/** Runs `work`. On a terminal, shows how much it has counted on standard error, and clears that line. */
export async function withMeter<Result>(
  draw: Draw,
  work: (count: (more: number) => void) => Promise<Result>,
) {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(() => {});
  const start = performance.now();
  let done = 0;
  let line: string | undefined;
  const timer = setInterval(() => {
    // Until data comes, the program before this one in a pipeline may be asking for a password.
    if (done === 0) return;
    const columns = stderr.columns || 80;
    // A line that wraps cannot be redrawn.
    line = draw(done, (performance.now() - start) / 1000, columns).slice(0, columns - 1);
    stderr.write(`\r${line}${CLEAR_TO_END}`);
  }, REDRAW_MS);
  try {
    return await work((more) => {
      done += more;
    });
  } finally {
    clearInterval(timer);
    if (line !== undefined) stderr.write(`\r${CLEAR_TO_END}`);
  }
}
