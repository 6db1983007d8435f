import { enarmor } from '../../age/armor.ts';
import { encryptFile } from '../../age/file.ts';
import { checkStanzaCount } from '../../age/header.ts';
import { RecipientKey } from '../../age/keys.ts';
import { parseRecipients } from '../../age/recipient.ts';
import type { Command } from '../command.ts';
import { binaryRefusal } from '../guards.ts';
import { readKeyFile } from '../input.ts';
import { SHARED_MODE } from '../output.ts';
import { defaultsToTerminal, INPUT_OPERAND, OUTPUT_OPTIONS, transfer } from '../transfer.ts';

async function readRecipients(paths: readonly string[]): Promise<RecipientKey[]> {
  const keys: RecipientKey[] = [];
  for (const path of paths) {
    keys.push(
      ...(await readKeyFile(path, (file) => parseRecipients(file).map((key) => new RecipientKey(key)))),
    );
    checkStanzaCount(keys.length);
  }
  return keys;
}

export const encrypt: Command = {
  name: 'encrypt',
  summary: 'Encrypt a file',
  options: {
    recipient: {
      short: 'r',
      value: 'NAME.pub',
      help: 'The public keys of those who may open it; repeat for more files',
      isRequired: true,
      repeats: true,
    },
    armor: { short: 'a', help: 'Write text, fit for a mail' },
    ...OUTPUT_OPTIONS,
  },
  operand: INPUT_OPERAND,

  async run(args) {
    const { armor, recipient: keyFiles = [] } = args.options;
    checkStanzaCount(keyFiles.length);
    if (!armor && defaultsToTerminal(args)) throw binaryRefusal();
    await transfer(args, {
      keyFiles,
      async load() {
        const recipients = await readRecipients(keyFiles);
        return (source) => {
          const file = encryptFile(source, recipients);
          return armor ? enarmor(file) : file;
        };
      },
      rename: (name) => `${name}.age`,
      mode: SHARED_MODE,
    });
  },
};
