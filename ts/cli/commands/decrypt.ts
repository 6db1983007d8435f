import { decryptFile } from '../../age/file.ts';
import { deferIdentity } from '../../age/keys.ts';
import type { Command } from '../command.ts';
import { textOnly } from '../guards.ts';
import { PRIVATE_MODE } from '../output.ts';
import { PASSPHRASE_FILE, Passphrases, passphraseFiles } from '../passphrase.ts';
import { defaultsToTerminal, INPUT_OPERAND, OUTPUT_OPTIONS, transfer } from '../transfer.ts';

export const decrypt: Command = {
  name: 'decrypt',
  summary: 'Decrypt a file',
  options: {
    identity: {
      short: 'i',
      value: 'NAME.key',
      help: 'The secret keys to try; repeat for more files',
      isRequired: true,
      repeats: true,
    },
    ...OUTPUT_OPTIONS,
    ...PASSPHRASE_FILE,
  },
  operand: INPUT_OPERAND,

  async run(args) {
    const keyFiles = args.options.identity ?? [];
    const passphrases = new Passphrases(args);
    const identities: ReturnType<typeof deferIdentity>[] = [];
    await transfer(args, {
      keyFiles: [...keyFiles, ...passphraseFiles(args)],
      async load() {
        for (const path of keyFiles) {
          for (const line of await passphrases.readIdentities(path))
            identities.push(deferIdentity(line, { isKept: true }));
        }
        return (source) => {
          const plain = decryptFile(source, identities);
          return defaultsToTerminal(args) ? textOnly(plain) : plain;
        };
      },
      rename(name) {
        if (/.\.age$/is.test(name)) return name.slice(0, -'.age'.length);
        throw new Error('its name does not end in .age, so its output has none; decrypt it with -o');
      },
      mode: PRIVATE_MODE,
    }).finally(() => {
      for (const identity of identities) identity.destroy();
    });
  },
};
