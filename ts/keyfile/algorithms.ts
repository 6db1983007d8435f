// The object identifiers of key files. This table names no module, so a bundle that reads keys holds none.
import { CLASSIC_SIZES, type ClassicSize, classicLengths } from '../api/classic/sizes.ts';
import { earlierRevisions, hqcLengths, hqcNames } from '../api/hqc/sizes.ts';
import type { Kem } from '../api/types.ts';

export interface Algorithm extends Pick<Kem, 'name' | 'lengths'> {
  readonly oid: string;
  /** Whether a secret key is written inside a second OCTET STRING. */
  readonly nested: boolean;
  /** Keys of other revisions that have the same identifier, by length. */
  readonly others?: readonly [length: number, what: string][];
}

/** An arc numbers its sets from 1, by size and then by suffix. */
function classicArc(arc: string, sizes: ClassicSize[], suffixes: string[], nested: boolean): Algorithm[] {
  return sizes.flatMap((size, row) =>
    suffixes.map((suffix, column) => ({
      name: size + suffix,
      lengths: classicLengths(size, suffix.startsWith('pc')),
      oid: `${arc}.${row * suffixes.length + column + 1}`,
      nested,
    })),
  );
}

/** All of these are read. A set is written with the first row that names it. */
export function algorithms(): Algorithm[] {
  const sizes = Object.keys(CLASSIC_SIZES) as ClassicSize[];
  return [
    // ISO/IEC 18033-2, as in Bouncy Castle since 1.85.
    ...classicArc('1.0.18033.2.2.6', sizes.slice(1), ['', 'f', 'pc', 'pcf'], true),
    // Bouncy Castle's earlier arc, which Botan uses too.
    ...classicArc('1.3.6.1.4.1.22554.5.1', sizes, ['', 'f'], false),
    // Botan's own.
    ...classicArc('1.3.6.1.4.1.25258.1.18', sizes.slice(2), ['pc', 'pcf'], false),
    // Bouncy Castle's, which it has kept through all revisions of HQC.
    ...hqcNames().map((name, row) => ({
      name,
      lengths: hqcLengths(name),
      oid: `1.3.6.1.4.1.22554.5.9.${row + 1}`,
      nested: true,
      others: earlierRevisions(name),
    })),
  ];
}

/** The keys that are most often given by mistake. */
export const OTHER_ALGORITHMS: Record<string, string> = {
  '1.2.840.113549.1.1.1': 'RSA',
  '1.2.840.10045.2.1': 'elliptic curves',
  '1.3.101.110': 'X25519',
  '1.3.101.112': 'Ed25519',
  '2.16.840.1.101.3.4.4.1': 'ML-KEM-512',
  '2.16.840.1.101.3.4.4.2': 'ML-KEM-768',
  '2.16.840.1.101.3.4.4.3': 'ML-KEM-1024',
  // NIST has not assigned these three.
  '2.16.840.1.101.3.4.4.4': 'HQC-1 as the hqc-kem crate writes it, a revision that version 5.1 cannot use',
  '2.16.840.1.101.3.4.4.5': 'HQC-3 as the hqc-kem crate writes it, a revision that version 5.1 cannot use',
  '2.16.840.1.101.3.4.4.6': 'HQC-5 as the hqc-kem crate writes it, a revision that version 5.1 cannot use',
};
