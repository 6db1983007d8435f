#!/usr/bin/env node
import { suggest } from '../support/suggest.ts';
import { helpOf, parseArguments, table, usageOf } from './command.ts';
import { decoders } from './commands/decoders.ts';
import { decrypt } from './commands/decrypt.ts';
import { encrypt } from './commands/encrypt.ts';
import { image } from './commands/image.ts';
import { inspect } from './commands/inspect.ts';
import { keygen } from './commands/keygen.ts';
import { sim } from './commands/sim.ts';
import { quote, runProgram, UsageError } from './failure.ts';
import { print } from './standard-streams.ts';
import { version } from './version.ts';

const COMMANDS = [keygen, encrypt, decrypt, inspect, decoders, sim, image];

function overview(): string {
  const rows = COMMANDS.map((command) => {
    const main = Object.entries(command.options).filter(
      ([name, { isRequired }]) => isRequired || name === 'output',
    );
    return [usageOf({ ...command, options: Object.fromEntries(main) }), command.summary] as const;
  });
  const more = [
    ['codekem COMMAND --help', "List all of a command's options"],
    ['codekem --version', 'Print the version'],
  ] as const;
  return `Encrypt files with code-based post-quantum keys, in the age format.\n\n${table([...rows, ...more], '  ')}`;
}

async function main([name, ...rest]: string[]): Promise<void> {
  if (name === '--version') return print(`${version()}\n`);
  if (name === '--help' || name === '-h' || name === 'help') {
    return rest[0] === undefined ? print(overview()) : main([rest[0], '--help']);
  }
  const command = COMMANDS.find((known) => known.name === name);
  if (!command) {
    const names = COMMANDS.map((known) => known.name);
    if (name === undefined || name.startsWith('-')) {
      throw new UsageError(`start with a command (${names.join(', ')}), or see codekem --help`);
    }
    throw new UsageError(`there is no command ${quote(name)}; ${suggest(name, names)}`);
  }
  const args = parseArguments(command, rest);
  return args ? command.run(args) : print(helpOf(command));
}

await runProgram('codekem', main);
