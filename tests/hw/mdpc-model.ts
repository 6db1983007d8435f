// Decoder D1 on lists of positions, with the order of its scan and its delays as parameters.

const columns = (length) => Array.from({ length }, (_, j) => j);

/** A scan lists the steps of a pass. A step lists the bits that are decided from one syndrome. */
export const SCANS = {
  inTurn: (r) => columns(2 * r).map((bit) => [bit]),
  sideBySide: (r) => columns(r).map((j) => [j, r + j]),
};

/**
 * `ones` are the set bits of the word. A count is taken `latency` steps before its bit is decided, across the
 * end of a pass too. If `isLate`, a flip reaches the syndrome a step after that, or at the end of the pass.
 * Gives each flip as [pass, bit, count], and the errors unless it fails.
 */
export function decode({ r, t, thresholds }, key, ones, { scan, latency = 0, isLate = false }) {
  const syndrome = new Uint8Array(r);
  function add(bit) {
    for (const h of key[bit < r ? 0 : 1]) syndrome[(bit + h) % r] ^= 1;
  }
  const count = (bit) => key[bit < r ? 0 : 1].reduce((sum, h) => sum + syndrome[(bit + h) % r], 0);
  for (const bit of ones) add(bit);

  const steps = scan(r);
  const countsOf = (step) => steps[step % steps.length].map(count);
  const inFlight = columns(latency).map(countsOf);
  const [flips, flipped, landing] = [[], new Set(), []];
  const land = () => landing.splice(0).forEach(add);
  let passes = 0;
  while (syndrome.includes(1) && passes < 10) {
    const threshold = thresholds[passes++] ?? thresholds.at(-1);
    for (const [step, bits] of steps.entries()) {
      if (!isLate) land();
      inFlight.push(countsOf(step + latency));
      land();
      for (const [i, failing] of inFlight.shift().entries()) {
        if (failing < threshold) continue;
        flips.push([passes, bits[i], failing]);
        landing.push(bits[i]);
        if (!flipped.delete(bits[i])) flipped.add(bits[i]);
      }
    }
    land();
  }
  const isDecoded = !syndrome.includes(1) && flipped.size === t;
  return { flips, passes, errors: isDecoded ? [...flipped].sort((a, b) => a - b) : null };
}
