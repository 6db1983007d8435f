// The text of a recipient.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import type { Kem } from '../api/types.ts';
import { kindOf, squeeze } from '../keyfile/kinds.ts';
import { KemError } from '../support/errors.ts';
import { hashFields } from './fields.ts';
import { kemOfKey } from './kems.ts';

const BEGIN = '-----BEGIN CODEKEM RECIPIENT-----';
const END = '-----END CODEKEM RECIPIENT-----';
const VERSION = 1;
const X_WING_KEY_BYTES = 1216;

/** The block once squeezed. Base64 has no colon, so the labels alone part the fields. */
const FIELDS = /^Version:1KEM:(\w{1,30})Fingerprint:([0-9a-fA-F]{64})KEM-Key:([^:]*)X-Wing-Key:([^:]*)$/;

/** All that a recipient holds. */
export interface PublicKeys {
  kem: Kem;
  kemKey: Uint8Array;
  xWingKey: Uint8Array;
  fingerprint: Uint8Array;
}

export function fingerprintOf(kemName: string, kemKey: Uint8Array, xWingKey: Uint8Array): Uint8Array {
  return hashFields(sha256.create(), [Uint8Array.of(VERSION), kemName, kemKey, xWingKey]);
}

export function formatRecipient({ kem, kemKey, xWingKey, fingerprint }: PublicKeys): string {
  const wrap = (key: Uint8Array) => base64.encode(key).replace(/.{64}(?=.)/g, '$&\n');
  const about = [`Version: ${VERSION}`, `KEM: ${kem.name}`, `Fingerprint: ${bytesToHex(fingerprint)}`];
  return [BEGIN, ...about, 'KEM-Key:', wrap(kemKey), 'X-Wing-Key:', wrap(xWingKey), END, ''].join('\n');
}

function invalid(message: string): KemError {
  return new KemError('ERR_RECIPIENT', message);
}

/** What lies between BEGIN and END, squeezed. The text around them is passed over. */
function findBlock(text: string): string {
  const [, rest, another] = squeeze(text).split(squeeze(BEGIN), 3);
  if (another !== undefined) throw invalid('This holds more than one recipient; give each by itself');
  if (rest === undefined) {
    if (squeeze(text).includes(squeeze(END))) throw invalid('The recipient is damaged: it has no BEGIN line');
    throw invalid(`Expected a recipient (a public key, ${BEGIN}), but this is ${kindOf(text).name}`);
  }
  const end = rest.indexOf(squeeze(END));
  if (end < 0) throw invalid('The recipient is cut short: it has no END line');
  return rest.slice(0, end);
}

function decodeKey(encoded: string, label: string): Uint8Array {
  try {
    return base64.decode(encoded);
  } catch {
    throw invalid(`The recipient is damaged: its ${label} is not base64, or has lost or gained a character`);
  }
}

function checkLength(key: Uint8Array, expected: number, label: string): void {
  if (key.length === expected) return;
  throw invalid(`The recipient is damaged: its ${label} has ${key.length} bytes, not ${expected}`);
}

export function parseRecipient(text: string): PublicKeys {
  const block = findBlock(text);
  const version = /^Version:(\d{1,3})(?!\d)/.exec(block)?.[1];
  if (version !== undefined && version !== String(VERSION)) {
    throw invalid(`The recipient has version ${version}, and this release reads version ${VERSION}`);
  }
  const [, name, stated, kemText = '', xWingText = ''] = FIELDS.exec(block) ?? [];
  if (name === undefined || stated === undefined) {
    const expected = 'Version, KEM, Fingerprint (64 digits), KEM-Key and X-Wing-Key';
    throw invalid(`The recipient is damaged: it must hold just ${expected}, in that order`);
  }

  const kemKey = decodeKey(kemText, 'KEM-Key');
  const xWingKey = decodeKey(xWingText, 'X-Wing-Key');
  checkLength(xWingKey, X_WING_KEY_BYTES, 'X-Wing-Key');
  const kem = kemOfKey(name);
  checkLength(kemKey, kem.lengths.publicKey, 'KEM-Key');
  const fingerprint = fingerprintOf(name, kemKey, xWingKey);
  if (bytesToHex(fingerprint) !== stated.toLowerCase()) {
    throw invalid('The recipient is damaged: its fingerprint does not match its keys');
  }
  return { kem, kemKey, xWingKey, fingerprint };
}
