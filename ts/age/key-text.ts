// What the readers of identities and recipients share: finding the keys in a file.
import { kindsOf, MARKERS } from '../keyfile/kinds.ts';
import { cutAt } from '../keyfile/pasted.ts';
import { checkKeySize, decodeText, type KeyFile } from '../keyfile/text.ts';
import { KemError } from '../support/errors.ts';

const ROLES = {
  identity: { code: 'ERR_IDENTITY', wanted: 'an identity (a secret key, AGE-PLUGIN-CODEKEM-1...)' },
  recipient: {
    code: 'ERR_RECIPIENT',
    wanted: 'a recipient (a public key, -----BEGIN CODEKEM RECIPIENT-----)',
  },
} as const;
type Role = keyof typeof ROLES;

/** The cleaned text before the first key, and from each key's marker to the next. */
export function cutAtKeys(role: Role, file: KeyFile): { before: string; parts: string[] } {
  checkKeySize(file);
  const { isMixed, ...pieces } = cutAt(MARKERS[role], decodeText(file));
  if (!isMixed) return pieces;
  const cause = 'This has keys at different depths of mail quoting, so one of them may be out of date';
  throw new KemError(ROLES[role].code, `${cause}; keep only those that you mean`);
}

/** The error for a file that has no key of the role. */
export function wrongFile(role: Role, file: KeyFile): KemError {
  const [{ id, name }] = kindsOf(file);
  if (role === 'identity' && id === 'protected') {
    return new KemError(
      'ERR_PASSPHRASE',
      'This key is protected: open it with loadIdentity(text, { passphrase })',
    );
  }
  const advice = id === 'key info' ? '; files need a key from codekem keygen' : '';
  return new KemError(ROLES[role].code, `Expected ${ROLES[role].wanted}, but this is ${name}${advice}`);
}

/** Reads each part. Among several, an error says which. */
export function readEach<Key>(parts: readonly string[], read: (part: string) => Key): Key[] {
  return parts.map((part, index) => {
    try {
      return read(part);
    } catch (error) {
      if (parts.length === 1 || !(error instanceof KemError)) throw error;
      throw new KemError(error.code, `${error.message} (key ${index + 1} of ${parts.length})`);
    }
  });
}

export function onlyKey<Key>(role: Role, keys: readonly Key[]): Key {
  if (keys.length === 1) return keys[0] as Key;
  throw new KemError(ROLES[role].code, `This holds more than one ${role}; give each by itself`);
}
