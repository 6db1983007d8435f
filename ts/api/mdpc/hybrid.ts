// The hybrid paper's encryption of any message: syndrome ‖ AES-CBC text ‖ AES-CMAC tag ‖ IV.
import { matchesSecret } from '../../runtime/compare.ts';
import { openingKeys, sealingKeys } from '../../runtime/mdpc.ts';
import { fillRandom } from '../../runtime/random.ts';
import { refuseExtra, toBytes } from '../../support/arguments.ts';
import { KemError } from '../../support/errors.ts';
import { toPublicKey } from '../inputs.ts';
import { type HeldKey, holdSecretKey, secretKeyCalls } from '../kem.ts';
import { spareBitOffset } from '../packed.ts';
import type { Scheme } from '../scheme.ts';
import type { NewBytes, RandomSource } from '../types.ts';
import { BLOCK, cmac, decryptBlocks, encryptBlocks, requireWebCrypto } from './aes.ts';
import { blockBytes, type Code } from './sizes.ts';
import type { HybridKem } from './types.ts';

type Owned = Uint8Array<ArrayBuffer>;

/** A sealed message is one array, and engines stop near 2 GiB. */
const MAX_MESSAGE = 2 ** 30;

/** The cipher's key, and the tag's. */
const halves = (keys: Owned): [Owned, Owned] => [
  keys.subarray(0, keys.length / 2),
  keys.subarray(keys.length / 2),
];

/** What follows the syndrome. */
const partsOf = (rest: Owned) => ({
  text: rest.subarray(0, -2 * BLOCK),
  tag: rest.subarray(-2 * BLOCK, -BLOCK),
  iv: rest.subarray(-BLOCK),
});

/** `random` is for known answers. It gives the sampler's bytes, and then the IV. */
export async function seal(
  scheme: Scheme,
  publicKey: unknown,
  message: unknown,
  random?: RandomSource,
): Promise<NewBytes> {
  const key = toPublicKey(scheme, publicKey);
  const given = toBytes(message, 'The message');
  if (given.length > MAX_MESSAGE) {
    throw new KemError(
      'ERR_LIMIT',
      `seal takes at most 1 GiB, got ${given.length} bytes; codekem/age has no limit`,
    );
  }
  requireWebCrypto();

  const { syndrome, keys } = sealingKeys(scheme, key, random);
  const padding = BLOCK - (given.length % BLOCK);
  const sealed = new Uint8Array(syndrome.length + given.length + padding + 2 * BLOCK);
  const { text, tag, iv } = partsOf(sealed.subarray(syndrome.length));
  try {
    sealed.set(syndrome);
    // Copied before the first await, since the caller may reuse its bytes at once. The padding is PKCS#7's.
    text.fill(padding, given.length).set(given);
    if (random === undefined) fillRandom(iv);
    else iv.set(random(BLOCK));
    const [cipherKey, tagKey] = halves(keys);
    await encryptBlocks(cipherKey, iv, text);
    tag.set(await cmac(tagKey, iv, text));
    return sealed;
  } catch (error) {
    sealed.fill(0);
    throw error;
  } finally {
    keys.fill(0);
  }
}

function hasForm(sealed: Uint8Array, code: Code): boolean {
  const textLength = sealed.length - blockBytes(code) - 2 * BLOCK;
  const fits = textLength > 0 && textLength <= MAX_MESSAGE + BLOCK && textLength % BLOCK === 0;
  return fits && spareBitOffset(sealed.subarray(0, blockBytes(code)), code.r) < 0;
}

/** The message, if the tag and then the padding are right. `rest` is all that follows the syndrome. */
async function unseal(keys: Owned, rest: Owned): Promise<Owned | undefined> {
  const [cipherKey, tagKey] = halves(keys);
  const { text, tag, iv } = partsOf(rest);
  const expected = await cmac(tagKey, iv, text);
  const isAuthentic = matchesSecret(expected, tag);
  expected.fill(0);
  if (!isAuthentic) return undefined;
  try {
    await decryptBlocks(cipherKey, iv, text);
    const padding = text.at(-1) as number;
    const isPadded =
      padding > 0 && padding <= BLOCK && text.subarray(-padding).every((byte) => byte === padding);
    return isPadded ? text.slice(0, -padding) : undefined;
  } finally {
    text.fill(0);
  }
}

async function open(scheme: Scheme, code: Code, key: HeldKey, given: unknown): Promise<NewBytes> {
  const sealed = toBytes(given, 'The sealed message').slice();
  requireWebCrypto();
  const block = blockBytes(code);
  const keys = key.use((loaded) =>
    hasForm(sealed, code) ? openingKeys(scheme, sealed.subarray(0, block), loaded) : undefined,
  );
  const message = keys && (await unseal(keys, sealed.subarray(block)).finally(() => keys.fill(0)));
  if (message !== undefined) return message;
  const cause = 'it is damaged or forged, or was sealed for another key';
  throw new KemError('ERR_SEAL_BROKEN', `This ${scheme.name} message does not open: ${cause}`);
}

export function hybrid(scheme: Scheme, code: Code): Pick<HybridKem, 'seal' | 'loadSecretKey'> {
  return {
    async seal(publicKey, message, ...extra: unknown[]) {
      refuseExtra(extra, 'seal');
      return seal(scheme, publicKey, message);
    },
    loadSecretKey(secretKey, ...extra: unknown[]) {
      refuseExtra(extra, 'loadSecretKey');
      const key = holdSecretKey(scheme, secretKey);
      return {
        ...secretKeyCalls(scheme, key),
        async open(sealed, ...others: unknown[]) {
          key.get();
          refuseExtra(others, 'open');
          return open(scheme, code, key, sealed);
        },
      };
    },
  };
}
