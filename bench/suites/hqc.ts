// HQC beside pqclean's WASM and two native crates. All have earlier revisions, with rings and codes of the same
// sizes, and with secret keys that are already expanded. A filter keeps the sets whose name contains it.

import { duration, figure, printTable } from '../../tools/report.ts';
import { findKem } from '../../tools/wasm/kems.ts';
import { hqcNames } from '../../ts/api/hqc/sizes.ts';
import { pqclean } from '../classic-peers.ts';
import { compare, inProcess } from '../harness.ts';
import { type NativePeers, startNative } from '../native.ts';

const CRATES = ['lib-q-hqc', 'hqc-kem'];
const THEIR_NAMES = { hqc1v51: 'hqc-128', hqc3v51: 'hqc-192', hqc5v51: 'hqc-256' };

async function rowsOf(name: keyof typeof THEIR_NAMES, native: NativePeers): Promise<string[][]> {
  const kem = findKem(name);
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText } = kem.encapsulate(publicKey);
  const [recipient, identity] = [kem.loadPublicKey(publicKey), kem.loadSecretKey(secretKey)];
  const peer = pqclean(THEIR_NAMES[name], 'WASM');
  const theirs = peer.keygen(secretKey);
  const { encryptedKey } = peer.encapsulate(theirs.publicKey) as { encryptedKey: Uint8Array };

  const operations: Record<string, [peer: () => unknown, ours: () => unknown, loaded?: () => unknown]> = {
    keygen: [() => peer.keygen(secretKey), () => kem.keygen()],
    encapsulate: [
      () => peer.encapsulate(theirs.publicKey),
      () => kem.encapsulate(publicKey),
      () => recipient.encapsulate(),
    ],
    decapsulate: [
      () => peer.decapsulate(encryptedKey, theirs.secretKey),
      () => kem.decapsulate(cipherText, secretKey),
      () => identity.decapsulate(cipherText),
    ],
  };
  const rows = [];
  for (const [operation, calls] of Object.entries(operations)) {
    const inNode = calls.flatMap((call, i) => (call ? [inProcess(`${i}`, call)] : []));
    const crates = CRATES.map((crate) =>
      native.contender(crate, `${crate} ${THEIR_NAMES[name]} ${operation}`),
    );
    const times = [...(await compare([...crates, ...inNode], { rounds: 31, turnMs: 5 })).values()];
    const peers = times.splice(0, CRATES.length + 1);
    for (const [i, ms] of times.entries()) {
      const beside = peers.map((other) => `${duration(other)} (${figure(other / ms)}×)`);
      rows.push([`${name} ${operation}${i > 0 ? ', loaded key' : ''}`, duration(ms), ...beside]);
    }
  }
  return rows;
}

export async function run(filters: string[]): Promise<void> {
  const names = hqcNames().filter(
    (name) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
  );
  const native = startNative('hqc');
  const rows = [];
  try {
    for (const name of names) rows.push(...(await rowsOf(name, native)));
  } finally {
    native.stop();
  }
  printTable(['Operation', 'codekem', ...CRATES, 'pqclean WASM'], rows);
}
