// The worker's calls on a bare KEM.
import type { Progress } from 'codekem';
import { breathe, type Task } from '../shell/calls.ts';
import { loadKem, type Scheme } from './families.ts';

/** Browsers round their clocks, to as much as a millisecond. */
const MEASURABLE_MILLISECONDS = 25;

/** The result of a first call, and the mean time of further ones. */
function timed<Result>(call: () => Result): { result: Result; milliseconds: number } {
  const result = call();
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    call();
    const elapsed = performance.now() - start;
    if (elapsed >= MEASURABLE_MILLISECONDS) return { result, milliseconds: elapsed / calls };
  }
}

export async function keygen(scheme: Scheme, { signal, report }: Task<Progress>) {
  const kem = await loadKem(scheme);
  const start = performance.now();
  const keys = await kem.keygenAsync({ signal, onProgress: report });
  const elapsed = performance.now() - start;
  return {
    ...keys,
    milliseconds: elapsed < MEASURABLE_MILLISECONDS ? timed(() => kem.keygen()).milliseconds : elapsed,
  };
}

export async function encapsulate(input: { scheme: Scheme; publicKey: Uint8Array }) {
  const kem = await loadKem(input.scheme);
  const { result, milliseconds } = timed(() => kem.encapsulate(input.publicKey));
  return { ...result, milliseconds };
}

export async function decapsulate(input: { scheme: Scheme; cipherText: Uint8Array; secretKey: Uint8Array }) {
  const kem = await loadKem(input.scheme);
  const { result, milliseconds } = timed(() => kem.decapsulate(input.cipherText, input.secretKey));
  return { sharedSecret: result, milliseconds };
}

/** Milliseconds for each operation. */
export type Times = Record<'keygen' | 'encapsulate' | 'decapsulate', number>;

/** Times each scheme in turn. Every report holds all the times so far. */
export async function compare(schemes: Scheme[], { signal, report }: Task<Times[]>): Promise<Times[]> {
  const times: Times[] = [];
  for (const scheme of schemes) {
    const keys = await keygen(scheme, { signal, report() {} });
    const sent = await encapsulate({ scheme, ...keys });
    const received = await decapsulate({ scheme, ...keys, ...sent });
    if (`${sent.sharedSecret}` !== `${received.sharedSecret}`)
      throw new Error(`${scheme.name} gave two different secrets.`);
    times.push({
      keygen: keys.milliseconds,
      encapsulate: sent.milliseconds,
      decapsulate: received.milliseconds,
    });
    report(times);
    await breathe(signal);
  }
  return times;
}
