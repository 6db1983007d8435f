import { lstatSync, writeFileSync } from 'node:fs';
import { bytesToHex } from '@noble/hashes/utils.js';
import { generateIdentity } from '../../age/index.ts';
import { DEFAULT_KEM } from '../../age/kems.ts';
import { parseRecipient } from '../../age/recipient.ts';
import { type Command, table } from '../command.ts';
import { about, Failure, printable, quote, UsageError } from '../failure.ts';
import { allOrNothing } from '../new-files.ts';
import { PRIVATE_MODE, SHARED_MODE } from '../output.ts';
import { print } from '../standard-streams.ts';

/** `alice`, `alice.key` and `alice.pub` all name one pair. */
function stemOf(name: string): string {
  const stem = name.replace(/\.(key|pub)$/, '');
  if (stem !== '-' && !/(^|[/\\])\.{0,2}$/.test(stem)) return stem;
  throw new UsageError(
    `keygen writes two files, so -o needs a name for them such as alice, got ${quote(name)}`,
  );
}

export const keygen: Command = {
  name: 'keygen',
  summary: 'Make a key pair',
  options: {
    kem: { value: 'KEM', help: `The code-based KEM, such as hqc3v51 (default: ${DEFAULT_KEM})` },
    output: { short: 'o', value: 'NAME', help: 'Write NAME.key (secret) and NAME.pub', isRequired: true },
  },

  async run({ options }) {
    const stem = stemOf(options.output?.[0] ?? '');
    const [secretPath, publicPath] = [`${stem}.key`, `${stem}.pub`];
    for (const path of [secretPath, publicPath]) {
      const older = await about(quote(path), () => lstatSync(path, { throwIfNoEntry: false }));
      if (older)
        throw new Failure(`${quote(path)} exists, and keys are never overwritten; choose another name`);
    }

    const { identity, recipient } = await generateIdentity(options.kem?.[0]);
    const { kem, fingerprint } = parseRecipient(recipient);
    const facts = [
      ['KEM:', kem.name],
      ['Fingerprint:', bytesToHex(fingerprint)],
    ] as const;
    const comments = ['A codekem identity. Keep this file secret.', ...facts.map((fact) => fact.join(' '))];
    const keyFile = `${comments.map((comment) => `# ${comment}\n`).join('')}${identity}\n`;

    await allOrNothing(async (create) => {
      const save = (path: string, mode: number, text: string) =>
        about(quote(path), () => create(path, mode, (descriptor) => writeFileSync(descriptor, text)));
      await save(secretPath, PRIVATE_MODE, keyFile);
      await save(publicPath, SHARED_MODE, recipient);
    });
    await print(
      table([['Secret key:', printable(secretPath)], ['Public key:', printable(publicPath)], ...facts]),
    );
  },
};
