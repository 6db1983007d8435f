import { lstatSync, writeFileSync } from 'node:fs';
import { parseIdentity } from '../../age/identity.ts';
import { generateIdentity, loadRecipient, protectIdentity } from '../../age/index.ts';
import { chosenKem, DEFAULT_KEM } from '../../age/kems.ts';
import { withIdentity } from '../../age/keys.ts';
import { type Arguments, type Command, misuse, type Row, table } from '../command.ts';
import { about, Failure, printable, quote, UsageError } from '../failure.ts';
import { KeptFiles, refuseRereading } from '../guards.ts';
import { descriptorOf } from '../names.ts';
import { allOrNothing, checkNewFile } from '../new-files.ts';
import { PRIVATE_MODE, SHARED_MODE, writeText } from '../output.ts';
import { PASSPHRASE_FILE, Passphrases, passphraseFiles } from '../passphrase.ts';
import { print, STDOUT } from '../standard-streams.ts';

const ADVICE = 'For new keys, --kem hqc3v51 is the better choice.\n';

/** `alice`, `alice.key` and `alice.pub` all name one pair. */
async function newPair(name: string): Promise<[secretPath: string, publicPath: string]> {
  const stem = name.replace(/\.(key|pub)$/, '');
  if (stem === '-' || /(^|[/\\])\.{0,2}$/.test(stem)) {
    throw new UsageError(
      `keygen writes two files, so -o needs a name for them such as alice, got ${quote(name)}`,
    );
  }
  const paths: [string, string] = [`${stem}.key`, `${stem}.pub`];
  for (const path of paths) {
    const older = await about(quote(path), () => lstatSync(path, { throwIfNoEntry: false }));
    if (older)
      throw new Failure(`${quote(path)} exists, and keys are never overwritten; choose another name`);
    await checkNewFile(path);
  }
  return paths;
}

async function makeKey(args: Arguments, output: string): Promise<void> {
  const { kem: [kemName] = [DEFAULT_KEM], passphrase: isProtected } = args.options;
  chosenKem(kemName);
  const isPrinted = (await about(quote(output), () => descriptorOf(output, STDOUT))) !== undefined;
  const paths = isPrinted ? undefined : await newPair(output);
  const passphrase = isProtected && (await new Passphrases(args).forNewKey());

  const { identity, recipient } = await generateIdentity(kemName);
  const facts: Row[] = [
    ['KEM:', kemName],
    ['Fingerprint:', (await loadRecipient(recipient)).fingerprint],
  ];
  const comments = ['A codekem identity. Keep this file secret.', ...facts.map((fact) => fact.join(' '))];
  const plain = `${comments.map((comment) => `# ${comment}\n`).join('')}${identity}\n`;
  const keyFile = passphrase ? await protectIdentity(plain, passphrase) : plain;
  const advice = args.options.kem ? '' : ADVICE;
  if (!paths) {
    await writeText(output, PRIVATE_MODE, keyFile);
    return void process.stderr.write(advice);
  }

  const [secretPath, publicPath] = paths;
  await allOrNothing(async (create) => {
    const save = (path: string, mode: number, text: string) =>
      about(quote(path), () => create(path, mode, (descriptor) => writeFileSync(descriptor, text)));
    await save(secretPath, PRIVATE_MODE, keyFile);
    await save(publicPath, SHARED_MODE, recipient);
  });
  await print(
    table([['Secret key:', printable(secretPath)], ['Public key:', printable(publicPath)], ...facts]) +
      advice,
  );
}

async function printRecipients(args: Arguments): Promise<void> {
  const [path, output] = [args.operand ?? '-', args.options.output?.[0] ?? '-'];
  refuseRereading([path, ...passphraseFiles(args)]);
  const kept = new KeptFiles();
  kept.add('the key file', path, ...passphraseFiles(args));
  kept.refuse(output);
  let text = '';
  for (const line of await new Passphrases(args).readIdentities(path)) {
    text += await withIdentity(parseIdentity(line), (key) => key.recipient);
  }
  await writeText(output, SHARED_MODE, text);
}

export const keygen: Command = {
  name: 'keygen',
  summary: "Make a key pair, or print a key's recipient",
  options: {
    kem: { value: 'KEM', help: `The code-based KEM, such as hqc3v51 (default: ${DEFAULT_KEM})` },
    output: {
      short: 'o',
      value: 'NAME',
      help: 'Write NAME.key (secret) and NAME.pub; - prints the key file',
    },
    passphrase: { short: 'p', help: 'Protect the secret key with a passphrase' },
    ...PASSPHRASE_FILE,
    public: {
      short: 'y',
      help: "Make no key, but print KEY's recipient, or write it to the file that -o names",
    },
  },
  operand: { value: 'KEY', help: 'For -y: a secret key file (default: standard input)' },

  async run(args) {
    const { options, operand } = args;
    if (options.public) {
      if (options.kem || options.passphrase)
        throw misuse(keygen, '-y makes no key, so it takes neither --kem nor -p');
      return printRecipients(args);
    }
    if (operand !== undefined) throw misuse(keygen, `${quote(operand)} is an argument too many`);
    if (!options.output) throw misuse(keygen, '-o NAME is missing');
    if (options['passphrase-file'] && !options.passphrase) throw misuse(keygen, '--passphrase-file needs -p');
    return makeKey(args, options.output[0]);
  },
};
