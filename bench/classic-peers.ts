// The npm peers of the Classic McEliece suites, behind one shape, and the sizes and seeds that they meet on.
import { execFileSync } from 'node:child_process';
import crypto from 'node:crypto';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { Kem } from '../ts/api/types.ts';

export const SIZES = ['mceliece348864', 'mceliece6688128'];

async function seedWithAttempts(kem: Kem, attempts: number): Promise<Uint8Array> {
  for (let i = 0; ; i++) {
    const seed = crypto.createHash('sha256').update(String(i)).digest();
    let needed = 0;
    await kem.keygenAsync({ seed, onProgress: ({ attempt }) => (needed = attempt) });
    if (needed === attempts) return seed;
  }
}

/** Without f a key takes 3.46 attempts on average, so one seed needs 3 and the other 4. */
export function typicalSeeds(kem: Kem): Promise<Uint8Array[]> {
  const attempts = kem.name.endsWith('f') ? [1] : [3, 4];
  return Promise.all(attempts.map((count) => seedWithAttempts(kem, count)));
}

type Keys = { publicKey: Uint8Array; secretKey: Uint8Array };

export interface Peer {
  name: string;
  /** Whether `keygen` can be made to use its seed. */
  seedable: boolean;
  keygen(seed: Uint8Array): Keys;
  encapsulate(publicKey: Uint8Array): unknown;
  decapsulate(cipherText: Uint8Array, secretKey: Uint8Array): Uint8Array;
}

// No peer takes a seed, and the time of a key depends on how many attempts its seed needs. So the system's
// generator is replaced for one draw. The suite checks that the expected key comes out.
let nextDraw: Uint8Array | undefined;
const { randomFillSync } = crypto;
const getRandomValues = crypto.webcrypto.getRandomValues.bind(crypto.webcrypto);
function planted(target: Uint8Array, offset = 0): Uint8Array | undefined {
  if (nextDraw === undefined) return undefined;
  target.set(nextDraw, offset);
  nextDraw = undefined;
  return target;
}
Object.assign(crypto, {
  randomFillSync: (target: Uint8Array, offset?: number, size?: number) =>
    planted(target, offset) ?? randomFillSync(target, offset, size),
});
Object.assign(crypto.webcrypto, {
  getRandomValues: (target: Uint8Array) => planted(target) ?? getRandomValues(target),
});

function withSeed(seed: Uint8Array, keygen: () => Keys): Keys {
  nextDraw = seed;
  const keys = keygen();
  nextDraw = undefined;
  return keys;
}

type Liboqs = Pick<Peer, 'encapsulate' | 'decapsulate'> & { generateKeyPair(): Keys };

async function liboqs(set: string): Promise<Peer> {
  const factories = (await import('@oqs/liboqs-js')) as unknown as Record<string, () => Promise<Liboqs>>;
  const kem = await (factories[set.replace('mceliece', 'createClassicMcEliece')] as () => Promise<Liboqs>)();
  return {
    name: '@oqs/liboqs-js',
    seedable: true,
    keygen: (seed) => withSeed(seed, () => kem.generateKeyPair()),
    encapsulate: (publicKey) => kem.encapsulate(publicKey),
    decapsulate: (cipherText, secretKey) => kem.decapsulate(cipherText, secretKey),
  };
}

type Pqclean = new (
  set: string,
) => {
  keypair(): { publicKey: Uint8Array; privateKey: Uint8Array };
  generateKey(publicKey: Uint8Array): unknown;
  decryptKey(privateKey: Uint8Array, cipherText: Uint8Array): Uint8Array;
};

export const PEERS = 'bench/peers/node_modules';
const PQCLEAN = `${PEERS}/pqclean`;
const BACK_ENDS = { WASM: 'wasm/index.js', addon: 'build/Release/node_pqclean.node' };

export function installPeers(): void {
  if (['pqclean', 'mceliece-nist'].every((name) => existsSync(`${PEERS}/${name}`))) return;
  execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: dirname(PEERS) });
}

/** pqclean falls back to WASM by itself, so each back end is loaded by its path. */
export function pqclean(set: string, backEnd: keyof typeof BACK_ENDS): Peer {
  if (!existsSync(`${PQCLEAN}/${BACK_ENDS.addon}`)) {
    const prefix = dirname(dirname(process.execPath));
    const headers = existsSync(`${prefix}/include/node`) ? { npm_config_nodedir: prefix } : {};
    installPeers();
    execFileSync('npm', ['run', 'install'], { cwd: PQCLEAN, env: { ...process.env, ...headers } });
  }
  const { KEM } = createRequire(import.meta.url)(`../${PQCLEAN}/${BACK_ENDS[backEnd]}`) as { KEM: Pqclean };
  const kem = new KEM(set);
  const keygen = (): Keys => {
    const { publicKey, privateKey } = kem.keypair();
    return { publicKey, secretKey: privateKey };
  };
  return {
    name: `pqclean ${backEnd}`,
    seedable: backEnd === 'WASM',
    keygen: (seed) => withSeed(seed, keygen),
    encapsulate: (publicKey) => kem.generateKey(publicKey),
    decapsulate: (cipherText, secretKey) => kem.decryptKey(secretKey, cipherText),
  };
}

export const WASM_PEERS = ['@oqs/liboqs-js', 'pqclean WASM'];

export async function npmPeers(set: string): Promise<Peer[]> {
  return [await liboqs(set), pqclean(set, 'WASM'), pqclean(set, 'addon')];
}
