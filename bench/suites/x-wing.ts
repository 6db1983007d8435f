// npm run bench -- x-wing [node | chromium]: our module of libsodium's X-Wing beside that of @noble/post-quantum.
import { raceInEngines } from '../in-engines.ts';

const SCRIPT = `
  import { ml_kem768_x25519 as noble } from '@noble/post-quantum/hybrid.js';
  import { xWingRound } from './bench/paired.ts';
  import { xWing } from './dist/runtime/x-wing.js';
  const draw = (length) => crypto.getRandomValues(new Uint8Array(length));
  function ours() {
    const [wing, seed] = [xWing.shared(), draw(32)];
    wing.decapsulate(wing.encapsulate(wing.publicKey(seed), draw(64)).cipherText, seed);
  }
  function theirs() {
    const { publicKey, secretKey } = noble.keygen(draw(32));
    noble.decapsulate(noble.encapsulate(publicKey, draw(64)).cipherText, secretKey);
  }
  export const race = async () => [await xWingRound([ours, theirs])];`;

export const run = (filters: string[]): Promise<void> =>
  raceInEngines(SCRIPT, ['codekem', '@noble/post-quantum'], filters);
