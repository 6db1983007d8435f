// Encrypts and decrypts files, in the formats of the `codekem` command.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { plural } from '../shell/format.ts';
import { useJob } from '../shell/job.ts';
import { JobStatus, Notice } from '../shell/parts.tsx';
import { FileInput } from './file-input.tsx';
import { about, Fingerprint, type Named, Output } from './file-parts.tsx';
import type { Converted, KeyPair, PublicKey } from './file-work.ts';
import { KeyCard } from './key-card.tsx';
import { worker } from './remote.ts';

interface EncryptCardProps {
  keys?: KeyPair;
  onSaved(to: PublicKey): void;
  onPass(file: File): void;
}

function EncryptCard({ keys, onSaved, onPass }: EncryptCardProps) {
  const [message, setMessage] = useState('Meet me at the library at noon.');
  const [file, setFile] = useState<File>();
  const other = useJob<PublicKey>();
  const job = useJob<Named<Converted> & { to: PublicKey }, number>();
  // A public key that fails to open must not leave the user's own in its place.
  const hasOther = other.running || other.result || other.error;
  const to = hasOther ? other.result : keys;
  // An old result must not pass for that of the new input.
  useLayoutEffect(job.clear, [message, file, to]);

  function encrypt() {
    if (!to) return;
    const input = file ?? new File([message], 'message.txt');
    job.start(async (options) => {
      const output = await about(input, worker.encrypt({ file: input, recipient: to.recipient }, options));
      return { ...output, name: `${input.name}.age`, to };
    });
  }
  const output = job.result;
  return (
    <section class="card stack" aria-label="Encrypt">
      <h3>Encrypt</h3>
      {file ? (
        <div class="action">
          <p>
            <bdi>{file.name}</bdi> <span class="muted">{plural(file.size, 'byte')}</span>
          </p>
          <button type="button" onClick={() => setFile(undefined)}>
            Type a message instead
          </button>
        </div>
      ) : (
        <label class="field">
          <span>Message</span>
          {/* A browser may store what was typed, or send it to a spelling service. */}
          <textarea
            rows={3}
            autocomplete="off"
            spellcheck={false}
            value={message}
            onInput={(event) => setMessage(event.currentTarget.value)}
          />
        </label>
      )}
      <FileInput label="Or take a file" hint="Drop or choose any file" onFile={setFile} />
      <FileInput
        label="For someone else?"
        hint="Drop or choose their .pub file"
        onFile={(key) => other.start((options) => about(key, worker.openPublicKey(key, options)))}
      />
      <JobStatus job={other} label="Reading the key" />
      {other.result && <Fingerprint label="Their fingerprint" of={other.result} />}
      {hasOther && (
        <button type="button" onClick={other.clear}>
          Use my own key instead
        </button>
      )}
      <button type="button" class={output ? undefined : 'primary'} disabled={!to} onClick={encrypt}>
        Encrypt for {hasOther ? 'them' : 'me'}
      </button>
      {!keys && !hasOther && <p class="muted">Make or open a key first.</p>}
      <JobStatus job={job} label="Encrypting" fraction={job.progress} />
      {output && <Output output={output} onSave={() => onSaved(output.to)} />}
      {output && (
        <button type="button" onClick={() => onPass(new File([output.content], output.name))}>
          Try to decrypt it
        </button>
      )}
    </section>
  );
}

function DecryptCard({ keys, file, onFile }: { keys?: KeyPair; file?: File; onFile(file: File): void }) {
  const job = useJob<Named<Converted>, number>();
  useEffect(() => {
    if (!file || !keys) return;
    const name = /.\.age$/i.test(file.name) ? file.name.slice(0, -4) : `${file.name}.decrypted`;
    job.start(async (options) => ({
      ...(await about(file, worker.decrypt({ file, identity: keys.identity }, options))),
      name,
    }));
  }, [file, keys]);
  return (
    <section class="card stack" aria-label="Decrypt">
      <h3>Decrypt</h3>
      <FileInput label="Open an encrypted file" hint="Drop or choose an .age file" onFile={onFile} />
      <p class="muted">Nothing is shown until the whole file has proved intact.</p>
      {file && !keys && (
        <Notice>
          Now open the secret key for <bdi>{file.name}</bdi>.
        </Notice>
      )}
      <JobStatus job={job} label="Decrypting" fraction={job.progress} />
      {job.result && <Output output={job.result} />}
    </section>
  );
}

export function Files() {
  const [keys, setKeys] = useState<Named<KeyPair>>();
  const [isSaved, setSaved] = useState(false);
  const [needed, setNeeded] = useState<PublicKey>();
  const [encrypted, setEncrypted] = useState<File>();

  // The user holds a file that only this tab can open.
  const isAtRisk = keys !== undefined && needed === keys && !isSaved;
  useEffect(() => {
    if (!isAtRisk) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isAtRisk]);

  return (
    <div class="files">
      <KeyCard
        keys={keys}
        isSaved={isSaved}
        mayReplace={() =>
          !isAtRisk ||
          confirm(
            'You downloaded a file that only the present key opens, and have not saved that key. Replace it?',
          )
        }
        onKeys={(pair, fromFile) => {
          setKeys(pair);
          setSaved(fromFile);
        }}
        onSaved={() => setSaved(true)}
      />
      <EncryptCard keys={keys} onSaved={(to) => to === keys && setNeeded(to)} onPass={setEncrypted} />
      <DecryptCard keys={keys} file={encrypted} onFile={setEncrypted} />
    </div>
  );
}
