// The text of a recipient.
import { bytesToHex } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { fingerprintOf, type PublicKeys, VERSION } from '../api/hybrid/keys.ts';
import { base64Lines } from '../keyfile/base64.ts';
import { otherPublicKeyIn } from '../keyfile/kinds.ts';
import type { KeyFile } from '../keyfile/text.ts';
import { X_WING_LENGTHS } from '../runtime/x-wing.ts';
import { KemError } from '../support/errors.ts';
import { kemOfKey } from './kems.ts';
import { cutAtKeys, onlyKey, readEach, wrongFile } from './key-text.ts';

/** A block and its end, once cleaned. Base64 has no colon, so the labels alone part the fields. */
const FIELDS = /^Version:1KEM:(\w{1,30})Fingerprint:([0-9a-fA-F]{64})KEM-Key:([^:]*)X-Wing-Key:([^:]*)$/;
const END = '-ENDCODEKEMRECIPIENT';

/** All that a recipient holds. */
export interface RecipientFields extends PublicKeys {
  fingerprint: Uint8Array;
}

export function formatRecipient({ kem, kemKey, xWingKey, fingerprint }: RecipientFields): string {
  const lines = (key: Uint8Array) => new TextDecoder().decode(base64Lines(key));
  const about = `Version: ${VERSION}\nKEM: ${kem.name}\nFingerprint: ${bytesToHex(fingerprint)}\n`;
  const keys = `KEM-Key:\n${lines(kemKey)}X-Wing-Key:\n${lines(xWingKey)}`;
  return `-----BEGIN CODEKEM RECIPIENT-----\n${about}${keys}-----END CODEKEM RECIPIENT-----\n`;
}

function invalid(message: string): KemError {
  return new KemError('ERR_RECIPIENT', message);
}

/** What lies between each BEGIN and END. Other text is passed over, but no key that someone meant to encrypt to. */
function findBlocks(file: KeyFile): string[] {
  const { before, parts } = cutAtKeys('recipient', file);
  const outside = [before];
  const blocks = readEach(parts, (part) => {
    const end = part.indexOf(END);
    if (end < 0) throw invalid('The recipient is cut short: it has no END line');
    outside.push(part.slice(end + END.length));
    return part.slice(0, end);
  });
  const text = outside.join(' ');
  if (text.includes(END))
    throw invalid('A recipient is damaged: it has no BEGIN line, or that is behind a #');
  if (blocks.length === 0) throw wrongFile('recipient', file);
  const other = otherPublicKeyIn(text);
  if (other) throw invalid(`This also holds ${other}, which codekem does not encrypt to; put a # before it`);
  return blocks;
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

function parseBlock(block: string): RecipientFields {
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
  checkLength(xWingKey, X_WING_LENGTHS.publicKey, 'X-Wing-Key');
  const kem = kemOfKey(name);
  checkLength(kemKey, kem.lengths.publicKey, 'KEM-Key');
  const fingerprint = fingerprintOf({ kem, kemKey, xWingKey });
  if (bytesToHex(fingerprint) !== stated.toLowerCase()) {
    throw invalid('The recipient is damaged: its fingerprint does not match its keys');
  }
  return { kem, kemKey, xWingKey, fingerprint };
}

export const parseRecipients = (file: KeyFile): RecipientFields[] => readEach(findBlocks(file), parseBlock);

/** The one recipient in a file. */
export const parseRecipient = (file: KeyFile): RecipientFields =>
  parseBlock(onlyKey('recipient', findBlocks(file)));
