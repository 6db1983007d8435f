#!/usr/bin/env node
import { quote, runProgram, UsageError } from './failure.ts';
import { withInput } from './input.ts';
import { pointTo } from './plugin/pointer.ts';
import { converse, MACHINES } from './plugin/protocol.ts';
import { Connection } from './plugin/wire.ts';
import { print } from './standard-streams.ts';
import { version } from './version.ts';

const HELP = `Lets the age command use codekem keys. It must be on the PATH.

  age-plugin-codekem alice.pub                   Print a recipient string for age -r
  age -r "$(age-plugin-codekem alice.pub)" ...   Encrypt to a public key
  age -e -i alice.key ...                        Encrypt to your own key
  age -d -i alice.key ...                        Decrypt

The string holds the key's fingerprint and its file's path, so it works only while the file stays there.
`;

async function main([argument, ...extra]: string[]): Promise<void> {
  if (argument === '--help' || argument === '-h') return print(HELP);
  if (argument === '--version') return print(`${version()}\n`);
  if (argument === undefined || extra.length > 0) {
    throw new UsageError('give one public key file, such as alice.pub, or see age-plugin-codekem --help');
  }
  if (!argument.startsWith('-')) return print(`${await pointTo(argument)}\n`);

  const machine = MACHINES.get(argument.replace(/^--age-plugin=/, ''));
  if (!machine) throw new UsageError(`there is no option ${quote(argument)}; see age-plugin-codekem --help`);
  await withInput('-', ({ chunks }) => converse(new Connection(chunks, print), machine));
}

await runProgram('age-plugin-codekem', main);
