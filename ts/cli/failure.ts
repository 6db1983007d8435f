// How a run fails: one line on standard error, which holds no secret and nothing that a terminal would obey.
import { getSystemErrorMap } from 'node:util';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;
/** What a shell reports for a program that SIGPIPE ended. */
const EXIT_BROKEN_PIPE = 141;

/** An error whose message is complete. */
export class Failure extends Error {}
export class UsageError extends Failure {}

export function printable(text: string): string {
  const toEscape = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, toEscape);
}

/** An argument as a message shows it. People do pass a key where its file's name belongs. */
export function quote(argument: string): string {
  if (/AGE-(PLUGIN|SECRET-KEY)-[\w-]{30}|PRIVATE KEY-----/i.test(argument))
    return '(a secret key, not shown)';
  return `'${printable(argument.length > 300 ? `${argument.slice(0, 60)}...` : argument)}'`;
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** The cause, as a clause to follow a colon. Node's own message for a system error has the path, unquoted. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  const system = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return system ?? error.message.replace(/^[A-Z](?=[a-z ])/, (initial) => initial.toLowerCase());
}

/** Says what `error` is about, unless it says so already. */
export function blame(subject: string, error: unknown): Failure {
  return error instanceof Failure ? error : new Failure(`${subject}: ${reasonOf(error)}`, { cause: error });
}

export async function about<Result>(subject: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw blame(subject, error);
  }
}

export function complain(program: string, error: unknown): void {
  process.stderr.write(`${program}: ${printable(reasonOf(error))}\n`);
}

export async function runProgram(name: string, main: (args: string[]) => Promise<void>): Promise<void> {
  // A failed write reaches its caller through the callback. Unheard, the event would print a stack too.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    await main(process.argv.slice(2));
  } catch (error) {
    if (error instanceof Failure && codeOf(error.cause) === 'EPIPE') {
      process.exitCode = EXIT_BROKEN_PIPE;
      return;
    }
    complain(name, error);
    process.exitCode = error instanceof UsageError ? EXIT_USAGE : EXIT_FAILURE;
  }
}
