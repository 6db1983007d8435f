import { fromHex } from '../support/bytes.ts';

export const CORES = ['mceliece348864-light', 'mceliece348864-fast'];

/** The seed of the first NIST known answer. Its first two attempts fail the check. */
export const NIST_SEED = fromHex('7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d');

export const total = (phases) => phases.reduce((sum, { cycles }) => sum + cycles, 0);

/** A result's phases, attempt by attempt. */
export function attemptsOf({ phases }) {
  const attempts = [];
  for (const phase of phases) {
    if (phase.name === phases[0].name) attempts.push([]);
    attempts.at(-1).push(phase);
  }
  return attempts;
}

/** The phase in which each attempt ended. */
export const endings = (result) => attemptsOf(result).map((phases) => phases.at(-1).name);
