import { download } from '../shell/download.ts';
import { duration, plural } from '../shell/format.ts';
import type { Converted, PublicKey } from './file-work.ts';

export type Named<Thing> = Thing & { name: string };

/** Puts the file's name in front of a message about it. */
export const about = <Result,>(file: File, work: Promise<Result>) =>
  work.catch((error: Error) => Promise.reject(new Error(`${file.name}: ${error.message}`)));

export function Fingerprint({ label, of }: { label: string; of: PublicKey }) {
  return (
    <p class="fingerprint">
      <span>
        {label}, {of.kemName}
      </span>
      <code data-stat={label}>{of.fingerprint}</code>
    </p>
  );
}

export function Output({ output, onSave }: { output: Named<Converted>; onSave?(): void }) {
  const { name, content, milliseconds, preview } = output;
  function save() {
    download(name, content);
    onSave?.();
  }
  return (
    <div class="output stack">
      <p role="status">
        <bdi data-stat="Name">{name}</bdi>{' '}
        <span class="muted">
          <span data-stat="Size">{plural(content.size, 'byte')}</span>, in{' '}
          {duration(Math.max(1, milliseconds))}
        </span>
      </p>
      {preview && <textarea readOnly rows={3} aria-label={`Start of ${name}`} value={preview} />}
      <button type="button" onClick={save}>
        Download
      </button>
    </div>
  );
}
