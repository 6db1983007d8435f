// The operations of a KEM, to be timed or profiled. This is bundled, and runs in every engine.
import * as goppa from '../ts/api/goppa/index.ts';
import * as main from '../ts/api/index.ts';
import * as mdpc from '../ts/api/mdpc/index.ts';
import { type Contender, compare, inProcess } from './harness.ts';

export const OPERATIONS = [
  'keygen',
  'encapsulate',
  'encapsulate-loaded',
  'decapsulate',
  'decapsulate-loaded',
] as const;
export type Operation = (typeof OPERATIONS)[number];

function prepare(name: string, operation: Operation): Contender {
  const kem = ({ ...main, ...mdpc, ...goppa } as Record<string, unknown>)[name] as main.Kem;
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText } = kem.encapsulate(publicKey);
  const [sender, receiver] = [kem.loadPublicKey(publicKey), kem.loadSecretKey(secretKey)];
  const calls = {
    keygen: () => kem.keygen(),
    encapsulate: () => kem.encapsulate(publicKey),
    'encapsulate-loaded': () => sender.encapsulate(),
    decapsulate: () => kem.decapsulate(cipherText, secretKey),
    // A key that works once is loaded anew each time.
    'decapsulate-loaded': () =>
      (kem.security.reusableKeys ? receiver : kem.loadSecretKey(secretKey)).decapsulate(cipherText),
  };
  return inProcess(operation, calls[operation]);
}

/** Milliseconds per call. */
export async function time(name: string, operations: Operation[]): Promise<number[]> {
  const contenders = operations.map((operation) => prepare(name, operation));
  return [...(await compare(contenders, { rounds: 21 })).values()];
}

/** Warms up, and then repeats the operation for a second. Profiles count what happens inside `sampled`. */
export async function repeat(name: string, operation: Operation): Promise<void> {
  const contender = prepare(name, operation);
  const ms = (await compare([contender])).get(operation) as number;
  function sampled(): void {
    contender.time(Math.ceil(1000 / ms));
  }
  sampled();
}
