import { Instance } from './instance.ts';

/** wasm-src/mdpc/lab/lab.h describes these. */
interface LabExports {
  draw(seed: bigint, trial: bigint, errors: number, toggle: number): void;
  start(): void;
  restart(): void;
  largest_counter(): number;
  pass(threshold: number, update: number): void;
  syndrome_is_zero(): number;
  word_is_zero(): number;
}

type LabBuffer = 'key' | 'word0' | 'word1' | 'syndrome' | 'counters' | 'work';

/** How the syndrome follows the flips of a pass: the `update` of `pass`. */
export const UPDATES = { recompute: 0, deferred: 1, direct: 2, directAndStop: 3 } as const;

function ones(bits: Uint8Array, first = 0): number[] {
  const positions = [];
  for (let i = bits.indexOf(1); i >= 0; i = bits.indexOf(1, i + 1)) positions.push(first + i);
  return positions;
}

/** A decoder lab module. It holds no secrets, so nothing is wiped. Every view of its state is a copy. */
export class LabInstance extends Instance<LabExports, LabBuffer> {
  /** Each block's first column, as ascending positions. */
  key(): [number[], number[]] {
    const positions = Array.from(new Uint32Array(this.buffers.key.slice().buffer));
    const ascending = (block: number[]): number[] => block.sort((a, b) => a - b);
    return [ascending(positions.splice(0, positions.length / 2)), ascending(positions)];
  }

  /** The positions of the bits that are still wrong. */
  errors(): number[] {
    const { word0, word1 } = this.buffers;
    return ones(word0).concat(ones(word1, word0.length));
  }

  syndromeWeight(): number {
    return ones(this.buffers.syndrome).length;
  }

  counters(): Uint8Array<ArrayBuffer> {
    return this.buffers.counters.slice();
  }

  resetWork(): void {
    this.buffers.work.fill(0);
  }

  work(): { counters: number; syndromes: number; updates: number; zeroTests: number } {
    const totals = new Float64Array(this.buffers.work.slice().buffer);
    const [counters = 0, syndromes = 0, updates = 0, zeroTests = 0] = totals;
    return { counters, syndromes, updates, zeroTests };
  }
}
