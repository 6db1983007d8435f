import { useState } from 'preact/hooks';
import { download } from '../shell/download.ts';
import { useJob } from '../shell/job.ts';
import { JobStatus, Notice } from '../shell/parts.tsx';
import { FileInput } from './file-input.tsx';
import { about, Fingerprint, type Named } from './file-parts.tsx';
import type { KeyPair } from './file-work.ts';
import { worker } from './remote.ts';
import { SCHEMES, SchemeSelect } from './schemes.tsx';

const FILE_SCHEMES = SCHEMES.filter((scheme) => scheme.entry === 'codekem');
const stemOf = (file: File) => file.name.replace(/(.)\.key$/i, '$1');

interface KeyCardProps {
  keys?: Named<KeyPair>;
  isSaved: boolean;
  /** Whether the user agrees to lose the present key. */
  mayReplace(): boolean;
  onKeys(keys: Named<KeyPair>, isSaved: boolean): void;
  onSaved(): void;
}

export function KeyCard({ keys, isSaved, mayReplace, onKeys, onSaved }: KeyCardProps) {
  const [kemName, setKemName] = useState('mceliece6688128f');
  const job = useJob<void>();
  function replace(file?: File) {
    if (!mayReplace()) return;
    job.start(async (options) => {
      const pair = await (file
        ? about(file, worker.openSecretKey(file, options))
        : worker.makeKeys(kemName, options));
      onKeys(
        { ...pair, name: file ? stemOf(file) : `codekem-${pair.fingerprint.slice(0, 8)}` },
        file !== undefined,
      );
    });
  }
  function saveSecret({ name, identity }: Named<KeyPair>) {
    download(`${name}.key`, identity);
    onSaved();
  }
  return (
    <section class="card stack" aria-label="Your key">
      <h3>Your key</h3>
      <SchemeSelect label="Scheme for files" schemes={FILE_SCHEMES} value={kemName} onChange={setKemName} />
      <button type="button" class={keys ? undefined : 'primary'} onClick={() => replace()}>
        Make a key pair
      </button>
      <FileInput label="Or open a secret key" hint="Drop or choose a .key file" onFile={replace} />
      <JobStatus job={job} label="Working out the key" />
      {keys && (
        <div class="output stack">
          <bdi data-stat="Key name">{keys.name}</bdi>
          <Fingerprint label="Fingerprint" of={keys} />
          <div class="row">
            <button type="button" onClick={() => saveSecret(keys)}>
              Save secret key
            </button>
            <button type="button" onClick={() => download(`${keys.name}.pub`, keys.recipient)}>
              Save public key
            </button>
          </div>
          {!isSaved && (
            <Notice kind="warning">
              This key lives only in this tab. Save the secret key, or its files are lost with it.
            </Notice>
          )}
        </div>
      )}
    </section>
  );
}
