import { longLivedKems } from '../api/catalog.ts';
import type { Kem } from '../api/types.ts';
import { describe } from '../support/arguments.ts';
import { KemError } from '../support/errors.ts';
import { suggest } from '../support/suggest.ts';

export const DEFAULT_KEM = 'mceliece6688128f';

export function findKem(name: string): Kem | undefined {
  return longLivedKems().find((kem) => kem.name === name);
}

const SINGLE_USE =
  'QC-MDPC and BIKE keys are single-use, since failed decryptions reveal a reused key, and an identity ' +
  `opens many files. Use ${DEFAULT_KEM}`;

const FOR_STUDY =
  'the textbook Goppa schemes are for study: no standard uses them, and their smaller sizes are too weak. ' +
  `Use ${DEFAULT_KEM}`;

/** Only what could be a name is shown: anything else may be a secret in the wrong place. */
function unsupported(name: string, advice: string): KemError {
  const shown = /^[\w -]{0,30}$/.test(name) ? `"${name}"` : 'of that name';
  const cause = /^(qc-?)?mdpc|^bike/i.test(name) ? SINGLE_USE : /^goppa/i.test(name) ? FOR_STUDY : advice;
  return new KemError('ERR_UNSUPPORTED_KEM', `There is no KEM ${shown} for files; ${cause}`);
}

/** HQC's sets go by their level, or earlier by their bits. By spelling alone, all resemble the weakest. */
function meantBy(name: string): string {
  const [, number = ''] = /^hqc[-_ ]?(\d+)$/i.exec(name) ?? [];
  const level = { 1: 1, 128: 1, 3: 3, 192: 3, 5: 5, 256: 5 }[number];
  return level ? `hqc${level}v51` : name;
}

/** The KEM that a caller asks for. */
export function chosenKem(name: unknown): Kem {
  if (typeof name !== 'string') {
    const message = `The KEM must be given by name, such as "${DEFAULT_KEM}", got ${describe(name)}`;
    throw new KemError('ERR_ARGUMENT', message);
  }
  const kem = findKem(name);
  if (kem) return kem;
  const names = longLivedKems().map((known) => known.name);
  throw unsupported(name, suggest(meantBy(name), names));
}

/** The KEM that an intact key names. */
export function kemOfKey(name: string): Kem {
  const kem = findKem(name);
  if (kem) return kem;
  throw unsupported(name, 'the key may come from a later release of codekem');
}
