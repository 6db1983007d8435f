// A passphrase comes from a file or from the terminal. An argument or a variable would show in the list of processes.
import { openSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ReadStream } from 'node:tty';
import { findIdentities } from '../age/identity.ts';
import { readProtected, toPassphrase } from '../age/passphrase.ts';
import { protectedKeyOf } from '../keyfile/kinds.ts';
import { decodeText } from '../keyfile/text.ts';
import { KemError } from '../support/errors.ts';
import type { Arguments, Option } from './command.ts';
import { Failure } from './failure.ts';
import { inputName, readKeyFile } from './input.ts';

export const PASSPHRASE_FILE: Record<string, Option> = {
  'passphrase-file': {
    value: 'FILE',
    help: "Take a key's passphrase from this file's first line, and do not ask",
  },
};

export const passphraseFiles = ({ options }: Arguments): string[] => options['passphrase-file'] ?? [];

/** The terminal itself, since standard input and output may carry data. */
function openTerminal(): number | undefined {
  try {
    return openSync('/dev/tty', 'r+');
  } catch {
    return undefined;
  }
}

/** Asks each question in turn, and shows nothing of the answers. */
async function ask(...questions: string[]): Promise<string[]> {
  const terminal = openTerminal();
  if (terminal === undefined) {
    throw new Failure('a passphrase is needed, and there is no terminal to ask on; give --passphrase-file');
  }
  const input = new ReadStream(terminal);
  // It turns the echo off until it is closed, and with no output it edits the line unseen.
  const editor = createInterface({ input, terminal: true, historySize: 0 });
  editor.on('SIGCONT', () => editor.resume());
  editor.on('SIGINT', () => {
    editor.close();
    writeSync(terminal, '\n');
    process.kill(process.pid, 'SIGINT');
  });
  const lines = editor[Symbol.asyncIterator]();
  try {
    const answers: string[] = [];
    for (const question of questions) {
      writeSync(terminal, question);
      const { value } = await lines.next();
      writeSync(terminal, '\r\n');
      answers.push(checked(value));
    }
    return answers;
  } finally {
    editor.close();
    input.destroy();
  }
}

function checked(line: string | undefined): string {
  // All such bytes would count as the same character.
  if (line?.includes('\ufffd')) throw new Error('the passphrase is not UTF-8 text');
  return toPassphrase(line);
}

/** Where one run's passphrases come from. */
export class Passphrases {
  readonly file: string | undefined;
  #read: Promise<string> | undefined;

  constructor(args: Arguments) {
    [this.file] = passphraseFiles(args);
  }

  /** The file is read once, since it may be a pipe. */
  #fromFile(file: string): Promise<string> {
    this.#read ??= readKeyFile(file, (bytes) => checked(decodeText(bytes).split('\n', 1)[0]));
    return this.#read;
  }

  async forNewKey(): Promise<string> {
    if (this.file) return this.#fromFile(this.file);
    const [first, second] = await ask('Passphrase for the new key: ', 'The same again: ');
    if (first !== second) throw new Failure('the two passphrases differ; nothing was written');
    return first as string;
  }

  /** The identities in a protected key. */
  async open(path: string, sealed: Uint8Array): Promise<string[]> {
    const unlock = await readProtected(sealed);
    if (this.file) return unlock(await this.#fromFile(this.file));
    const [typed] = await ask(`Passphrase for ${inputName(path)}: `);
    return unlock(typed as string);
  }

  /** The identities in a key file, protected or not. */
  readIdentities(path: string): Promise<string[]> {
    return readKeyFile(path, (file) => {
      try {
        return findIdentities(file);
      } catch (error) {
        if (!(error instanceof KemError) || error.code !== 'ERR_PASSPHRASE') throw error;
        return this.open(path, protectedKeyOf(file) as Uint8Array);
      }
    });
  }
}
