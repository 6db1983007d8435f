// The memory scan at the sizes that `npm test` leaves out, and proof that it can fail.
import { expect, test } from 'vitest';
import { KemInstance } from '../../../ts/runtime/kem-instance.ts';
import { findKem, moduleOf, shippedWasm, verifiedKems } from '../../support/kems.ts';
import { findResidue } from '../../support/memory-scan.ts';
import { mutantWasm } from './mutant.ts';

test.each(verifiedKems)('$name leaves nothing behind', async (kem) => {
  expect(await findResidue(kem, shippedWasm(kem))).toEqual([]);
});

const kem = findKem('mceliece348864f');

test.each([
  ['goppa/classic/module.c', 'wipe(shared_secret, sizeof shared_secret);', 'encapsulate'],
  ['goppa/classic/module.c', 'wipe(&secret_key, sizeof secret_key);', 'decapsulate'],
  ['goppa/classic/encapsulate.c', 'wipe(&state, sizeof state);', 'encapsulate, failing after the draw'],
  ['goppa/classic/decapsulate.c', 'wipe(&loaded_key, sizeof loaded_key);', 'load and destroy a secret key'],
  ['goppa/classic/keygen.c', 'wipe(&state, sizeof state);', 'an aborted keygenAsync'],
  ['goppa/classic/keygen.c', 'wipe(&scratch, sizeof scratch);', 'an aborted keygenAsync'],
  // This one holds only bitsliced values, which no search for known bytes would find.
  ['goppa/decode.c', 'wipe(values, sizeof values);\n  benes_apply', 'decapsulate with a loaded key'],
])('the scan fails without a wipe of %s: %s', async (file, statement, scenario) => {
  const wasm = await mutantWasm(moduleOf(kem), [file, statement, statement.replace(/wipe\(.*\);/, '')]);
  expect(await findResidue(kem, wasm)).toContainEqual(expect.stringMatching(`^${scenario}: `));
});

test('the scan fails if the stack is not wiped', async () => {
  class Careless extends KemInstance {
    wipe(level) {
      this.exports.wipe(level);
    }
  }
  expect(await findResidue(kem, shippedWasm(kem), Careless)).toContainEqual(
    expect.stringMatching(/^decapsulate: /),
  );
});
