// The object identifiers of key files. This table names no module, so a bundle that reads keys holds none.
import { type ClassicSize, classicLengths } from '../api/classic/sizes.ts';
import { type HqcName, hqcLengths } from '../api/hqc/sizes.ts';
import type { Kem } from '../api/types.ts';

export interface Algorithm extends Pick<Kem, 'name' | 'lengths'> {
  readonly oid: string;
  /** Whether a secret key is written inside a second OCTET STRING, as Bouncy Castle does. */
  readonly nested: boolean;
}

const NESTED: Record<string, string> = {
  // ISO/IEC 18033-2, as in Bouncy Castle since 1.85.
  '1.0.18033.2.2.6.1': 'mceliece460896',
  '1.0.18033.2.2.6.2': 'mceliece460896f',
  '1.0.18033.2.2.6.3': 'mceliece460896pc',
  '1.0.18033.2.2.6.4': 'mceliece460896pcf',
  '1.0.18033.2.2.6.5': 'mceliece6688128',
  '1.0.18033.2.2.6.6': 'mceliece6688128f',
  '1.0.18033.2.2.6.7': 'mceliece6688128pc',
  '1.0.18033.2.2.6.8': 'mceliece6688128pcf',
  '1.0.18033.2.2.6.9': 'mceliece6960119',
  '1.0.18033.2.2.6.10': 'mceliece6960119f',
  '1.0.18033.2.2.6.11': 'mceliece6960119pc',
  '1.0.18033.2.2.6.12': 'mceliece6960119pcf',
  '1.0.18033.2.2.6.13': 'mceliece8192128',
  '1.0.18033.2.2.6.14': 'mceliece8192128f',
  '1.0.18033.2.2.6.15': 'mceliece8192128pc',
  '1.0.18033.2.2.6.16': 'mceliece8192128pcf',
  // Bouncy Castle's, which it has kept through all revisions of HQC.
  '1.3.6.1.4.1.22554.5.9.1': 'hqc1v51',
  '1.3.6.1.4.1.22554.5.9.2': 'hqc3v51',
  '1.3.6.1.4.1.22554.5.9.3': 'hqc5v51',
};

const RAW: Record<string, string> = {
  // Bouncy Castle's earlier arc, which Botan uses too.
  '1.3.6.1.4.1.22554.5.1.1': 'mceliece348864',
  '1.3.6.1.4.1.22554.5.1.2': 'mceliece348864f',
  '1.3.6.1.4.1.22554.5.1.3': 'mceliece460896',
  '1.3.6.1.4.1.22554.5.1.4': 'mceliece460896f',
  '1.3.6.1.4.1.22554.5.1.5': 'mceliece6688128',
  '1.3.6.1.4.1.22554.5.1.6': 'mceliece6688128f',
  '1.3.6.1.4.1.22554.5.1.7': 'mceliece6960119',
  '1.3.6.1.4.1.22554.5.1.8': 'mceliece6960119f',
  '1.3.6.1.4.1.22554.5.1.9': 'mceliece8192128',
  '1.3.6.1.4.1.22554.5.1.10': 'mceliece8192128f',
  // Botan's own.
  '1.3.6.1.4.1.25258.1.18.1': 'mceliece6688128pc',
  '1.3.6.1.4.1.25258.1.18.2': 'mceliece6688128pcf',
  '1.3.6.1.4.1.25258.1.18.3': 'mceliece6960119pc',
  '1.3.6.1.4.1.25258.1.18.4': 'mceliece6960119pcf',
  '1.3.6.1.4.1.25258.1.18.5': 'mceliece8192128pc',
  '1.3.6.1.4.1.25258.1.18.6': 'mceliece8192128pcf',
};

function lengthsOf(name: string): Kem['lengths'] {
  if (name.startsWith('hqc')) return hqcLengths(name as HqcName);
  return classicLengths(name.replace(/\D+$/, '') as ClassicSize, name.includes('pc'));
}

/** All of these are read. A set is written with the first row that names it. */
export function algorithms(): Algorithm[] {
  const rows = Object.entries({ ...NESTED, ...RAW });
  return rows.map(([oid, name]) => ({ oid, name, lengths: lengthsOf(name), nested: oid in NESTED }));
}

/** The keys that are most often given by mistake. */
export const OTHER_ALGORITHMS: Record<string, string> = {
  '1.2.840.113549.1.1.1': 'RSA',
  '1.2.840.10045.2.1': 'elliptic curves',
  '1.3.101.110': 'X25519',
  '1.3.101.111': 'X448',
  '1.3.101.112': 'Ed25519',
  '1.3.101.113': 'Ed448',
  '1.3.6.1.4.1.22554.5.8.1': 'BIKE-L1, whose keys are for one use and are kept raw',
  '1.3.6.1.4.1.22554.5.8.2': 'BIKE-L3, whose keys are for one use and are kept raw',
  '1.3.6.1.4.1.22554.5.8.3': 'BIKE-L5, whose keys are for one use and are kept raw',
  '2.16.840.1.101.3.4.3.17': 'ML-DSA-44',
  '2.16.840.1.101.3.4.3.18': 'ML-DSA-65',
  '2.16.840.1.101.3.4.3.19': 'ML-DSA-87',
  '2.16.840.1.101.3.4.4.1': 'ML-KEM-512',
  '2.16.840.1.101.3.4.4.2': 'ML-KEM-768',
  '2.16.840.1.101.3.4.4.3': 'ML-KEM-1024',
  // NIST has not assigned these three.
  '2.16.840.1.101.3.4.4.4': 'HQC-1 as the hqc-kem crate writes it, a revision that version 5.1 cannot use',
  '2.16.840.1.101.3.4.4.5': 'HQC-3 as the hqc-kem crate writes it, a revision that version 5.1 cannot use',
  '2.16.840.1.101.3.4.4.6': 'HQC-5 as the hqc-kem crate writes it, a revision that version 5.1 cannot use',
};
