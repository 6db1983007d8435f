// What a user can watch in the joint Classic McEliece design.
import type { Probe } from '../../design.ts';

const probe =
  (kind: Probe['kind']) =>
  (path: string, description: string): Probe => ({ path, description, kind });
const flag = probe('flag');
const event = probe('event');
const number = probe('number');
const bits = probe('bits');
const field = probe('field');
const state = (path: string, description: string, states: string[]): Probe => ({
  ...probe('state')(path, description),
  states,
});

export const signals: Record<string, Probe> = {
  attempts: number('attempts', 'The attempt that the operation is in, from 1'),
  keyKept: flag('u_control.kept_q', 'The expanded key belongs to the secret key in memory'),

  seed: bits('u_hasher.u_seed.mem', 'δ, the seed of this attempt'),
  rejection: bits('u_hasher.u_rejection.mem', 's, which is hashed in place of e if a ciphertext is rejected'),
  syndrome: bits('u_hasher.u_syndrome.mem', 'C0, the syndrome in the ciphertext'),
  confirmation: bits('u_hasher.u_confirmation.mem', 'C1, the hash of e in the ciphertext'),
  digest: bits('u_hasher.u_digest.mem', 'The last hash: the next seed, a confirmation or the shared secret'),
  accepted: flag('u_hasher.accepted', 'In the phase session: e is hashed, and not s'),
  shakeActive: flag('u_hasher.hashing', 'SHAKE256 is in use'),

  sorter: state('u_ordering.state_q', 'The step of the radix sort', [
    ...['Idle', 'Clear', 'Load', 'Drain', 'Offsets', 'Deal', 'Sorted', 'List'],
  ]),
  sortPass: number('u_ordering.pass_q', 'The passes of the sort that have begun, of 4'),
  sortEntries: number(
    'u_ordering.u_entries.mem',
    'Entries of a 32-bit key above an m-bit index. Odd passes write the upper half, even ones the lower',
  ),

  irreducible: state('u_goppa.state_q', 'The step in making g, or in having it evaluated', [
    ...['Idle', 'Powers', 'Solve', 'Lead', 'Invert', 'Divide', 'Load', 'Evaluate'],
  ]),
  beta: field('u_goppa.u_powers.beta_q', 'β, the element of the extension whose minimal polynomial is g'),
  power: field('u_goppa.u_powers.sum_q', 'The next power of β, as it is summed'),
  goppa: field('u_goppa.u_pairs.mem', 'g without its leading 1, two coefficients to a word'),
  support: field('u_support.u_alphas.mem', 'α for each column'),
  weights: field('u_support.u_weights.mem', '1 / g(α) for each column'),

  matrix: bits(
    'u_key.u_memory.mem',
    'The matrix by blocks of s columns, then by rows. The blocks after the square become the public key',
  ),
  generatorActive: flag('u_key.generating', 'The matrix is being generated'),
  systemizerActive: flag('u_key.systemizing', 'The systolic array is at work'),
  pivotRow: number(
    'u_key.u_systemizer.pivot_row_q',
    'The first of the rows that get their pivots in this round',
  ),
  pivot: event('u_key.u_systemizer.u_array.unused_finds_pivot', 'A row of the array finds its pivot'),
  abort: event('singular', 'A column has no pivot, so the attempt ends'),

  fixedWeightActive: flag('drawing', 'FixedWeight is placing errors'),
  encodeActive: flag('u_key.encoding', 'Encode is multiplying the public key by e'),
  error: bits('u_error.mem', 'e, as FixedWeight draws it'),

  decoded: flag('decoded', 'The decoder found t errors that have the syndrome C0'),
  foundError: bits('u_decoder.u_roots.u_error.mem', 'e, as the decoder finds it'),
  discrepancy: event('u_decoder.u_locator.discrepancy_found', 'The recurrence mispredicts a term'),
  root: event('u_decoder.u_roots.root_found', 'The locator is zero at a column: an error is there'),
};
