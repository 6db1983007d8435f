// Guesses what an input of the wrong length really is. It needs no module, so it costs a bundle little.
import { classicLookalikes } from './classic/sizes.ts';
import type { Scheme } from './scheme.ts';
import type { Kem, KnownLength } from './types.ts';

type Kind = keyof Kem['lengths'];

export const NOUNS: Record<Kind, string> = {
  seed: 'seed',
  publicKey: 'public key',
  secretKey: 'secret key',
  cipherText: 'ciphertext',
  sharedSecret: 'shared secret',
};

/** The keys and the ciphertext of a parameter set. */
export function knownLengths({ name, lengths }: Pick<Kem, 'name' | 'lengths'>): KnownLength[] {
  const kinds = ['publicKey', 'secretKey', 'cipherText'] as const;
  return kinds.map((kind) => [
    lengths[kind],
    kind,
    `${name.startsWith('hqc') ? 'an' : 'a'} ${name} ${NOUNS[kind]}`,
  ]);
}

function encodingOf(bytes: Uint8Array): string | undefined {
  // A sparse key in base64 starts with a long run of A, which could also be hex.
  const start = String.fromCharCode(...bytes.subarray(0, 2048));
  if (start.includes('-----BEGIN')) return 'PEM text; read it with decodeKey';
  if (bytes.length >= 32 && /^[\da-f\s]+$/i.test(start)) return 'hex text; decode it first';
  if (bytes.length >= 32 && /^[\w+/=\s-]+$/.test(start)) return 'base64 text; decode it first';

  const header = 2 + (bytes[1] ?? 0) - 0x80;
  const content = bytes.subarray(2, header).reduce((sum, byte) => 256 * sum + byte, 0);
  if (bytes[0] === 0x30 && header > 2 && header + content === bytes.length)
    return 'DER; read it with decodeKey';
  return undefined;
}

export function lookalike(
  bytes: Uint8Array,
  kind: Kind,
  kem: Pick<Scheme, 'name' | 'lengths' | 'lookalikes'>,
): string {
  if (bytes.length === 0) return 'it is empty';
  const encoding = encodingOf(bytes);
  if (encoding !== undefined) return `this looks like ${encoding}`;

  const named = (known: KnownLength[]): string =>
    known.flatMap(([length, , what]) => (length === bytes.length ? [what] : [])).join(' or ');
  const own = named(knownLengths(kem));
  if (own) return `this is the length of ${own}; are two arguments or keys swapped?`;
  const other = kind === 'seed' ? '' : named([...classicLookalikes(), ...(kem.lookalikes?.() ?? [])]);
  if (other) return `this is the length of ${other}`;
  if (bytes.length === kem.lengths.seed) return 'this is the length of a seed or a shared secret';

  const excess = bytes.length - kem.lengths[kind];
  return `it is ${Math.abs(excess)} ${Math.abs(excess) === 1 ? 'byte' : 'bytes'} too ${excess > 0 ? 'long' : 'short'}`;
}
