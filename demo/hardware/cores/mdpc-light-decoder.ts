import { slice, weight } from '../bits.ts';
import type { Mark, Picture, Story, Walkthrough } from '../description.ts';
import {
  check,
  checksFailing,
  cipherText,
  type Decoding,
  ending,
  HALVES,
  type Half,
  has,
  keyRing,
  opening,
  type Sizes,
  setting,
  TONES,
  verdict,
} from '../families/mdpc/decoding.ts';
import { lightDiagram } from '../families/mdpc/light-diagram.ts';
import { sweepOf, wordsMoved } from '../families/mdpc/sweep.ts';

const QUARTERS = { key: 0, received: 1, flipped: 2 };

function picturesOf(sizes: Sizes) {
  const { r, d } = sizes;
  const { columns, still, creeping, progress, ring } = sweepOf(r);
  const key = (view: Decoding, half: Half) =>
    creeping(view, `ram${half}`, QUARTERS.key, `nextWord${half}`, `columnAhead${half}`);

  function syndromeOf(view: Decoding): bigint {
    const value = creeping(view, 'syndromeRam', 0, 'syndromeWord', 'syndromeAhead');
    // What the first sweep has not written yet is junk, which the core takes for zero.
    const isFresh = view.phase === 'syndrome' && view.number('index') === 0;
    return isFresh ? slice(value, 0, 32 * wordsMoved(view)) : value;
  }

  const syndrome = (view: Decoding, marks: Mark[] = []): Picture => ({
    kind: 'bits',
    title: 'Syndrome $s$',
    value: syndromeOf(view),
    length: r,
    columns,
    marks,
  });

  /** The checks that have gone into the counters. */
  const checks = (view: Decoding): Mark[] =>
    HALVES.map((half) => ({
      label: `checks counted for $c_${half}$`,
      tone: TONES[half],
      at: slice(key(view, half), 0, 32 * wordsMoved(view) || r),
    }));

  const keys = (view: Decoding) => HALVES.map((half) => keyRing(sizes, half, key(view, half)));

  const halves = (view: Decoding): Picture[] =>
    HALVES.map((half) =>
      cipherText(view, r, half, {
        received: still(view, `ram${half}`, QUARTERS.received),
        flipped: still(view, `ram${half}`, QUARTERS.flipped),
        isRead: view.phase === 'syndrome' || view.phase === 'pass',
      }),
    );

  const counters = (view: Decoding): Picture[] =>
    HALVES.map((half) => ({
      kind: 'counter',
      title: `Count in $c_${half}$`,
      values: view.history(`count${half}`).slice(-32),
      slots: 32,
      max: d,
      threshold: view.number('threshold'),
      isHalf: true,
    }));

  return {
    syndromeOf,
    still: (view: Decoding) => [...keys(view), syndrome(view), ...halves(view)],
    summing: (view: Decoding) => [ring(view), syndrome(view, progress(view)), ...halves(view)],
    judging: (view: Decoding) => [...counters(view), syndrome(view, checks(view)), ...halves(view)],
  };
}

/** What the sweep does to the word that it writes. */
function added(view: Decoding): string {
  const halves = HALVES.filter((half) => has('adds', half)(view)).map((half) => `$H_${half}$`);
  const word = `Word ${wordsMoved(view) - 1} of the syndrome`;
  if (halves.length === 0) return `${word} moves on unchanged`;
  return `${word} takes column ${view.number('index')} of ${halves.join(' and of ')}`;
}

function decrypt(sizes: Sizes): Story<'decrypt'> {
  const { r, d } = sizes;
  const [{ words }, pictures] = [sweepOf(r), picturesOf(sizes)];
  return {
    ...setting(sizes),
    waves: ['step', 'index', 'word', 'count0', 'count1', 'flip'],
    events: { flip: 'bit flip', sweep: 'sweep' },
    pictures: pictures.still,
    opening: opening(
      sizes,
      'ram0',
      'To be small, this core keeps one column of each half in a [block RAM](ram0), and rotates it 32 bits at a time.',
    ),
    chapters: {
      syndrome: {
        title: 'Which checks fail?',
        block: 'syndrome',
        text: String.raw`
          The [syndrome](syndrome) has a one for each parity check that the ciphertext fails. It is the sum of the
          columns of $H$ at the ciphertext's ones.

          $$s = c_0 h_0 + c_1 h_1 \bmod (x^r - 1)$$

          Each bit position takes one [sweep](sweep) through ${words} words, which adds the columns of the bits that are
          set, and [rotates](rotator0) both keys.

          A port can read a cell and overwrite it in one cycle. So each word is written **two cells on**, just as
          that one is read, and the keys and the syndrome creep round a ring of cells together.`,
        waves: ['step', 'index', 'word', 'cell', 'adds'],
        pictures: pictures.summing,
        narrate(view) {
          const [bit, cell] = [view.number('index'), view.number('cell')];
          if (view.state('step') === 'Fetch')
            return `Bit ${bit} of each half is fetched, and each key's top bit.`;
          if (!view.flag('moving'))
            return `Word ${view.number('word')} of both keys and of the syndrome is read, from cell ${cell}.`;
          return `${added(view)}, and goes into cell ${cell}.`;
        },
      },
      check: {
        ...check(
          'The last sweep has [watched](zero) the words of the syndrome go by, so the core knows at once whether any check still fails.',
        ),
        waves: ['state', 'step', 'zero', 'passes', 'threshold'],
        narrate: (view) => checksFailing(view, weight(pictures.syndromeOf(view))),
      },
      pass: {
        title: 'Count and flip',
        block: 'counter0',
        text: String.raw`
          A wrong bit upsets most of its ${d} checks, and a right bit few. So the core [counts](counter0) the failing
          checks in each column $h_j$, a word at a time.

          $$\wt(s \land h_j) \ge b \implies \qquad c_j \gets c_j + 1, \quad s \gets s + h_j$$

          A bit that [reaches the threshold](compare0) is flipped, and the next sweep adds its column to the syndrome.

          The paper sweeps twice for a bit: to count, and then to add and rotate. Here the sweep that adds for one bit
          already counts for the next, on the words that it writes. That nearly halves a pass.`,
        pictures: pictures.judging,
        narrate(view) {
          const bit = view.number('index');
          if (view.flag('sweep'))
            return verdict(
              view,
              d,
              HALVES.map((half) => [half, `count${half}`]),
            );
          if (!view.flag('moving')) return `The counts for bit ${bit} are still leaving the adder trees.`;
          return `${added(view)}, and is counted for bit ${(bit + 1) % r}.`;
        },
      },
    },
    ending: ending(sizes, 'ram0'),
  };
}

export const walkthrough: Walkthrough<keyof Sizes> = {
  title: 'The lightweight decoder',
  summary: 'Keeps everything in three block RAMs, and counts failing checks 32 at a time.',
  paper: 'qc-mdpc',
  diagram: lightDiagram,
  stories: { decrypt },
};
