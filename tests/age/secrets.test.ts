// How long secrets live, seen from the seams where they pass.
import { Encrypter } from 'age-encryption';
import { afterEach, expect, test, vi } from 'vitest';
import { cipher } from '#cipher';
import { decryptFile, encryptFile } from '../../ts/age/file.ts';
import { decrypt, encrypt, generateIdentity, loadIdentity, loadRecipient } from '../../ts/age/index.ts';
import { IdentityKey } from '../../ts/age/keys.ts';
import { alice, CHUNK, chunksOf, drain, fixture, flip, refusal, SMALL, sample } from './support.ts';

const recipient = await loadRecipient(alice.recipient);
const identity = await loadIdentity(alice.identity);
const file = await encrypt(sample(3 * CHUNK), recipient);
const isZero = (bytes) => bytes.every((byte) => byte === 0);

afterEach(() => vi.restoreAllMocks());

test('an identity is expanded once for all stanzas, and then wiped and destroyed', async () => {
  const bob = await loadRecipient((await generateIdentity(SMALL)).recipient);
  const shared = await encrypt(sample(1), [bob, bob, recipient]);
  const expand = vi.spyOn(IdentityKey, 'expand');
  expect(await decrypt(shared, alice.identity)).toEqual(sample(1));
  expect(expand.mock.calls.map(([{ seed }]) => isZero(seed))).toEqual([true]);
  const used = await expand.mock.results[0].value;
  expect((await refusal(decrypt(shared, used))).code).toBe('ERR_KEY_DESTROYED');
});

test('an identity is not expanded for a file of another KEM', async () => {
  const expand = vi.spyOn(IdentityKey, 'expand');
  await refusal(decrypt(fixture('message-6688128f.age'), alice.identity));
  expect(expand).not.toHaveBeenCalled();
});

test('a file is whole even if age-encryption wipes the file key that it lent', async () => {
  const { addRecipient, encrypt: original } = Encrypter.prototype;
  const lent = [];
  vi.spyOn(Encrypter.prototype, 'encrypt').mockImplementation(async function (input) {
    addRecipient.call(this, { wrapFileKey: (key) => lent.splice(0, 0, key) });
    return original.call(this, input).finally(() => lent[0].fill(0));
  });
  expect(await decrypt(await encrypt(sample(9), recipient), identity)).toEqual(sample(9));
  expect(lent).toHaveLength(1);
});

async function abandon(chunks) {
  for (let i = 0; i < 3; i++) await chunks.next();
  await chunks.return();
}

const sealing = () => encryptFile(chunksOf(sample(3 * CHUNK)), [recipient]);
const opening = (bytes) => decryptFile(chunksOf(bytes), [identity]);

test.each([
  ['encrypting', () => drain(sealing())],
  ['encrypting is abandoned', () => abandon(sealing())],
  ['decrypting', () => drain(opening(file))],
  ['decrypting fails', () => drain(opening(flip(file, -1)))],
  ['decrypting is abandoned', () => abandon(opening(file))],
])('the wrapping, file and payload keys are zero after %s', async (_, run) => {
  const ciphers = [vi.spyOn(cipher, 'seal'), vi.spyOn(cipher, 'open')];
  const [wrap, unwrap] = [vi.spyOn(recipient, 'wrapFileKey'), vi.spyOn(identity, 'unwrapFileKey')];
  await run();
  const keys = new Set([
    ...[...ciphers, wrap].flatMap((spy) => spy.mock.calls.map(([key]) => key)),
    ...unwrap.mock.settledResults.map(({ value }) => value),
  ]);
  expect([...keys].map(isZero)).toEqual([true, true, true]);
});
