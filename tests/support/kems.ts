import { readFileSync } from 'node:fs';
import { kems, moduleOf } from '../../tools/wasm/kems.ts';
import { withXWing } from '../../ts/api/hybrid/index.ts';
import { ALL } from './depth.ts';

export { findKem, kems, moduleOf, onBuild, schemeOf } from '../../tools/wasm/kems.ts';

/** Modules that are built from the same sources are the sizes of one family. */
const familyOf = (kem) => String(moduleOf(kem).sources);
const smallest = (family) =>
  kems.filter((kem) => familyOf(kem) === family).sort((a, b) => a.lengths.publicKey - b.lengths.publicKey)[0];

/** Every set of each family's smallest module. */
export const smallKems = kems.filter((kem) => moduleOf(kem) === moduleOf(smallest(familyOf(kem))));

/** Hybrids are Kems too, though no one module is theirs. One KEM of each entry point stands for the rest. */
export const hybrids = ['hqc1v51', 'mceliece348864f', 'bike1v51', 'goppaMcEliece1024'].map((name) =>
  withXWing(kems.find((kem) => kem.name === name)),
);

/**
 * What the slow checks cover: everything under `npm run verify -- --all`, and else one size per family. There,
 * the sets with neither suffix and with both stand for the other two.
 */
export const verifiedKems = ALL ? kems : smallKems.filter(({ name }) => !/\d(f|pc)$/.test(name));

/** The bytes that ship. */
export const shippedWasm = (kem) =>
  new Uint8Array(readFileSync(new URL(`../../prebuilt/${moduleOf(kem).name}.wasm`, import.meta.url)));
