// What a file is. Error messages, `inspect` and the guard that never overwrites a key all ask this one table.
import { algorithms } from './algorithms.ts';
import { readBase64 } from './base64.ts';
import { writeOid } from './der.ts';
import { cleanText } from './pasted.ts';
import { decodeText, type KeyFile } from './text.ts';

/** What the parsers look for in cleaned text. */
export const MARKERS = {
  identity: /AGE-PLUGIN-CODEKEM-1/gi,
  recipient: /BEGINCODEKEMRECIPIENT-/g,
  armor: /^-?BEGINAGEENCRYPTEDFILE-/,
};

export interface Kind {
  /** `key info` is SPKI or plain PKCS#8, of any algorithm. A `foreign` key is of any other format. */
  id:
    | 'protected'
    | 'encrypted'
    | 'armored'
    | 'identity'
    | 'recipient'
    | 'key info'
    | 'foreign'
    | 'certificate'
    | 'inactive'
    | 'binary'
    | 'text'
    | 'other';
  /** Completes "this is", and quotes nothing of the file. */
  name: string;
  /** Whether the file counts as a key. Settings that only quote some other program's key do not. */
  isKey: boolean;
}

/** A pattern for cleaned text, and whether a match makes a key `anywhere` in it, or only when it comes `first`. */
type Row = readonly [id: Kind['id'], name: string, pattern: RegExp, isKey?: 'anywhere' | 'first'];

const OTHER_PUBLIC_KEYS: Row[] = [
  ['foreign', 'a recipient string for the age command', /age1codekem1/, 'first'],
  ['foreign', 'an age recipient of another type', /age1([a-z\d]{1,20}1)?[02-9ac-hj-np-z]{50}/, 'first'],
  ['foreign', 'an SSH key', /(ssh|ecdsa|sk)-[\w@.-]{3,40}AAAA/, 'first'],
  ['key info', 'a PEM key', /BEGINPUBLICKEY\W/, 'first'],
  ['foreign', 'a PEM key of another format', /BEGIN[A-Z\d]{1,20}PUBLICKEY(BLOCK)?\W/, 'first'],
];

const textRows = (): Row[] => [
  ['encrypted', 'an encrypted file', /^age-encryption\.org\//],
  ['armored', 'an armored encrypted file', MARKERS.armor],
  ['identity', 'an identity (a secret key)', /AGE-PLUGIN-CODEKEM-1[a-z\d]{60}/i, 'anywhere'],
  ['recipient', 'a recipient (a public key)', /BEGINCODEKEMRECIPIENT-.{0,60}Fingerprint:\w{64}/, 'anywhere'],
  // A damaged key, or text that only speaks of one.
  ['identity', 'an identity (a secret key)', MARKERS.identity, 'first'],
  ['recipient', 'a recipient (a public key)', MARKERS.recipient, 'first'],
  [
    'foreign',
    'an age identity of another type',
    /AGE-(SECRET-KEY|PLUGIN(?!-CODEKEM-1))-[\w-]{30}/,
    'anywhere',
  ],
  ['key info', 'a PEM key', /BEGINPRIVATEKEY\W/, 'first'],
  ...OTHER_PUBLIC_KEYS,
  ['foreign', 'a PEM key that is protected by a password', /BEGINENCRYPTEDPRIVATEKEY\W/, 'first'],
  ['foreign', 'an SSH key', /BEGINOPENSSHPRIVATEKEY\W|PuTTY-User-Key-File-/, 'first'],
  ['foreign', 'a PEM key of another format', /BEGIN[A-Z\d]{1,20}PRIVATEKEY(BLOCK)?\W/, 'first'],
  ['certificate', 'a certificate request', /BEGIN(NEW)?CERTIFICATEREQUEST-/],
  ['certificate', 'a certificate', /BEGIN(TRUSTED|X509)?CERTIFICATE-|BEGINPKCS7-/],
  ['other', 'armor with other text before it', /BEGINAGEENCRYPTEDFILE-/],
];

/** The fields that a DER file starts with, in hex. S is the head of a SEQUENCE, and FORM is DER or PEM. */
const FRAMES: [id: Kind['id'], name: string, fields: string][] = [
  ['foreign', 'a FORM key that is protected by a password', 'SS060.2a864886f70d01(05|0c)'],
  ['key info', 'a FORM key', 'S(02010[01])?S06'],
  ['foreign', 'a PKCS#12 store, which is protected by a password', 'S020103S06'],
  // PKCS#1, secret and public, and SEC 1.
  ['foreign', 'a FORM key of another format', 'S(020100028|02(81..|82.{4})00|02010104)'],
  ['certificate', 'a certificate request', 'SS02010030'],
  ['certificate', 'a certificate', 'SS(a0030201|02[01])|S06092a864886f70d010702'],
];
const SEQUENCE = '30([0-7].|81..|82.{4}|83.{6})';
/** Enough to reach the end of a key's object identifier. */
const FRAME_BYTES = 24;

/** For a file that is none of those. These patterns read its text as it is. */
const REST: Row[] = [
  ['other', 'empty', /^\s*$/],
  ['binary', 'binary data, or UTF-16 read as UTF-8', /^\ufffd{0,2}(\0?[ -~]?\0){16}/],
  ['binary', 'binary data', /[\0\ufffd]/],
  ['other', "a file's name, not its content", /^[\w ./\\:~-]{1,255}\.(key|pub|pem|der)\s*$/i],
  ['other', 'text that looks like hex', /^[\da-f\s]{32}/i],
  ['text', 'some other text', /^/],
];

const hex = (bytes: Iterable<number>): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const fromBase64 = (text = ''): Uint8Array => readBase64(new TextEncoder().encode(text)) as Uint8Array;

function matching(rows: readonly Row[], text: string): Kind[] {
  return rows.flatMap(([id, name, pattern, where]) => {
    const at = text.search(pattern);
    const isKey = where === 'anywhere' || (where === 'first' && at <= text.search(/\w/));
    return at < 0 ? [] : [{ id, name, isKey }];
  });
}

function framed(der: Uint8Array, form: string): Kind[] {
  if (der[0] !== 0x30) return [];
  const start = hex(der.subarray(0, FRAME_BYTES));
  const found = FRAMES.find(([, , fields]) =>
    new RegExp(`^(${fields.replaceAll('S', SEQUENCE)})`).test(start),
  );
  return found
    ? [{ id: found[0], name: found[1].replace('FORM', form), isKey: found[0] !== 'certificate' }]
    : [];
}

/** A PEM key of one of our algorithms counts wherever it stands, since `decodeKey` finds it there. */
function ownPem(text: string): Kind[] {
  let oids: string[] | undefined;
  for (const [, base64] of text.matchAll(/BEGIN(?:PUBLIC|PRIVATE)KEY-([A-Za-z\d+/]{32})/g)) {
    const start = hex(fromBase64(base64));
    oids ??= algorithms().map(({ oid }) => hex(writeOid(oid)));
    if (oids.some((oid) => start.includes(oid))) return [{ id: 'key info', name: 'a PEM key', isKey: true }];
  }
  return [];
}

function hasScryptStanza(file: Uint8Array): boolean {
  const startOf = (length: number) => new TextDecoder().decode(file.slice(0, length));
  if (startOf(19) !== 'age-encryption.org/') return false;
  return /^-> scrypt /m.test(startOf(65_536).split('\n---', 1)[0] as string);
}

function underPassphrase(file: KeyFile, text: string): Uint8Array | undefined {
  const bytes = typeof file === 'string' ? new TextEncoder().encode(file.slice(0, 65_536)) : file;
  const armors = Array.from(text.matchAll(/BEGINAGEENCRYPTEDFILE-([A-Za-z\d+/]+)/g), ([, base64]) =>
    fromBase64(base64),
  );
  return [bytes, ...armors].find(hasScryptStanza);
}

/** The binary age file that holds a protected key, if `file` is one or has its armor. */
export const protectedKeyOf = (file: KeyFile) => underPassphrase(file, cleanText(decodeText(file)));

function inText(file: KeyFile, text: string): Kind[] {
  const locked: Kind = { id: 'protected', name: 'a key or other file under a passphrase', isKey: true };
  return [
    ...(underPassphrase(file, text) ? [locked] : []),
    ...matching(textRows(), text),
    ...ownPem(text),
    ...framed(fromBase64(/^\W*(M[A-Za-z\d+/]{23,31})/.exec(text)?.[1]), 'PEM'),
  ];
}

/** All that a file is or holds, the most telling first, judged by all or the start of it. A raw key is `binary`. */
export function kindsOf(file: KeyFile): [Kind, ...Kind[]] {
  const text = decodeText(file);
  const kinds = [...(typeof file === 'string' ? [] : framed(file, 'DER')), ...inText(file, cleanText(text))];
  const isKey = (kind: Kind) => kind.isKey;
  if (!kinds.some(isKey) && text.includes('#') && inText(file, cleanText(text, true)).some(isKey)) {
    kinds.push({ id: 'inactive', name: 'a key inside a # comment', isKey: true });
  }
  return [...kinds, ...matching(REST, text)] as [Kind, ...Kind[]];
}

/** Names a public key in cleaned text that is not a codekem recipient. */
export const otherPublicKeyIn = (text: string): string | undefined =>
  matching(OTHER_PUBLIC_KEYS, text)[0]?.name;
