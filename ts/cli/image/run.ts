import { writeFileSync } from 'node:fs';
import { goppaMcEliece2048, goppaNiederreiter2048 } from '../../api/goppa/index.ts';
import type { Kem } from '../../api/types.ts';
import { kindsOf } from '../../keyfile/kinds.ts';
import { type Arguments, table } from '../command.ts';
import { about, printable, quote, UsageError } from '../failure.ts';
import { withReader } from '../input.ts';
import { allOrNothing, checkNewFile } from '../new-files.ts';
import { PRIVATE_MODE, SHARED_MODE } from '../output.ts';
import { print } from '../standard-streams.ts';
import { imageOf } from './secret-image.ts';

interface Key {
  kem: Kem;
  type: 'public' | 'secret';
  length: number;
}

/** These keys have no file format, so their lengths tell them apart. */
const KEYS = [goppaMcEliece2048, goppaNiederreiter2048].flatMap((kem): Key[] => [
  { kem, type: 'public', length: kem.lengths.publicKey },
  { kem, type: 'secret', length: kem.lengths.secretKey },
]);
const MAX_BYTES = Math.max(...KEYS.map(({ length }) => length));

function identify(file: Uint8Array): Key {
  const key = KEYS.find(({ length }) => length === file.length);
  if (key) return key;
  const size = file.length > MAX_BYTES ? `over ${MAX_BYTES}` : file.length;
  const wanted = KEYS.map(({ kem, type, length }) => `${length} for a ${kem.name} ${type} key`);
  throw new Error(`this is ${kindsOf(file)[0].name} (${size} bytes), but a raw key has ${wanted.join(', ')}`);
}

/** The firmware reads a public key as it is, so that is only checked. */
function convert(file: Uint8Array): Key & { image: Uint8Array } {
  const key = identify(file);
  if (key.type === 'secret') return { ...key, image: imageOf(key.kem, file) };
  key.kem.loadPublicKey(file).destroy();
  return { ...key, image: file.slice() };
}

export async function runImage({ options, operand = '' }: Arguments): Promise<void> {
  const path = options.output?.[0] ?? '';
  if (path === '-') throw new UsageError('image writes a file, so -o needs a name for it');
  await checkNewFile(path);
  const { kem, type, image } = await withReader(operand, async (file) =>
    convert(await file.peek(MAX_BYTES + 1)),
  );
  try {
    const mode = type === 'secret' ? PRIVATE_MODE : SHARED_MODE;
    await about(quote(path), () =>
      allOrNothing((create) => create(path, mode, (file) => writeFileSync(file, image))),
    );
  } finally {
    image.fill(0);
  }
  await print(
    table([
      ['Key:', `${kem.name}, ${type}`],
      ['Image:', `${printable(path)}, ${image.length} bytes`],
    ]),
  );
}
