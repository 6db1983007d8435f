// The worker's calls on files. It keeps no key between them.
import { breathe, type Task } from '../shell/calls.ts';

const age = () => import('codekem/age');

export interface PublicKey {
  kemName: string;
  fingerprint: string;
  recipient: Blob;
}

export interface KeyPair extends PublicKey {
  /** Not a Blob, which a browser may write to its disk. */
  identity: Uint8Array<ArrayBuffer>;
}

export interface Converted {
  content: Blob;
  milliseconds: number;
  /** The start of the content, if it is text. */
  preview?: string;
}

/** More than the library takes for a key, so that it still refuses a huge file. */
const KEY_BYTES_READ = 16 << 20;
const BYTES_PER_BLOB = 16 << 20;
const BYTES_PER_BREATH = 2 << 20;
const PREVIEW_BYTES = 2000;

function unreadable(): never {
  throw new Error(
    'The browser cannot read this. It may be a folder, or a file that has changed since you chose it.',
  );
}

const bytesOf = async (file: Blob, most: number) =>
  new Uint8Array(await file.slice(0, most).arrayBuffer().catch(unreadable));

export async function makeKeys(kemName: string): Promise<KeyPair> {
  const { generateIdentity, loadRecipient } = await age();
  const { identity, recipient } = await generateIdentity(kemName);
  const { fingerprint } = await loadRecipient(recipient);
  const comments = `# A codekem identity. Keep this file secret.\n# KEM: ${kemName}\n# Fingerprint: ${fingerprint}\n`;
  return {
    kemName,
    fingerprint,
    recipient: new Blob([recipient]),
    identity: new TextEncoder().encode(`${comments}${identity}\n`),
  };
}

export async function openSecretKey(file: Blob): Promise<KeyPair> {
  const identity = await bytesOf(file, KEY_BYTES_READ);
  const key = await (await age()).loadIdentity(identity);
  const { kemName, fingerprint, recipient } = key;
  key.destroy();
  return { kemName, fingerprint, recipient: new Blob([recipient]), identity };
}

export async function openPublicKey(file: Blob): Promise<PublicKey> {
  const bytes = await bytesOf(file, KEY_BYTES_READ);
  const { kemName, fingerprint } = await (await age()).loadRecipient(bytes);
  return { kemName, fingerprint, recipient: new Blob([bytes]) };
}

/** A file's bytes. Reading them reports progress, and fails after a cancel. */
function watched(file: Blob, { signal, report }: Task<number>): ReadableStream<Uint8Array> {
  // Not slices: Chromium may copy each, and run out of room before it frees them.
  const reader = file.stream().getReader();
  let position = 0;
  let nextBreath = 0;
  return new ReadableStream({
    async pull(controller) {
      const { done, value: chunk } = await reader.read().catch(unreadable);
      if (done) return controller.close();
      position += chunk.length;
      report(position / file.size);
      controller.enqueue(chunk);
      // A read may finish at once, and then no cancel could arrive.
      if (position >= nextBreath) {
        nextBreath = position + BYTES_PER_BREATH;
        await breathe(signal);
      }
    },
    cancel: () => reader.cancel(),
  });
}

/** Joins chunks as they come, so that the browser can move a large result out of memory. */
async function collect(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<Blob> {
  const blobs: Blob[] = [];
  const chunks: BlobPart[] = [];
  let held = 0;
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    held += next.value.length;
    if (held < BYTES_PER_BLOB) continue;
    blobs.push(new Blob(chunks.splice(0)));
    held = 0;
  }
  const whole = new Blob([...blobs, ...chunks]);
  // A Blob for which the browser has no room fails only when it is read.
  await whole
    .slice(-1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(
        'The browser has no room for the result. Use the codekem command for a file this large.',
      );
    });
  return whole;
}

async function textAtStart(content: Blob, length: number): Promise<string | undefined> {
  const text = new TextDecoder().decode(await bytesOf(content, length), { stream: content.size > length });
  if (/[\0\ufffd]/.test(text)) return undefined;
  return content.size > length ? `${text}…` : text;
}

export async function encrypt(
  input: { file: Blob; recipient: Blob },
  task: Task<number>,
): Promise<Converted> {
  const library = await age();
  const recipient = await library.loadRecipient(await input.recipient.arrayBuffer());
  const start = performance.now();
  const content = await collect(await library.encrypt(watched(input.file, task), recipient));
  // So many bytes are two lines of the header, and the start of the third.
  return { content, milliseconds: performance.now() - start, preview: await textAtStart(content, 84) };
}

export async function decrypt(
  input: { file: Blob; identity: Uint8Array },
  task: Task<number>,
): Promise<Converted> {
  const library = await age();
  const start = performance.now();
  const content = await collect(await library.decrypt(watched(input.file, task), input.identity));
  return {
    content,
    milliseconds: performance.now() - start,
    preview: await textAtStart(content, PREVIEW_BYTES),
  };
}
