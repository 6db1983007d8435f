// The words of the three systemizers' chapters.
import { count } from '../../../shell/format.ts';
import type { Chapter } from '../../description.ts';
import type { Kind, Sizes } from './state.ts';

type Words = Chapter<'systemize'>;

const PLAN: Record<Kind, string> = {
  hea: 'HEA, the hybrid early-abort design, checks in the cheapest way and then starts afresh.',
  spea: 'SPEA, the single-pass early-abort design, does all the work on $L$ first, and remembers it.',
  dpea: 'DPEA, the dual-pass early-abort design, checks in the cheapest way, and remembers that work.',
};

export const opening = ({ rows, columns, s }: Sizes, kind: Kind): Words => ({
  title: 'From a secret matrix to a public key',
  block: 'matrix',
  text: String.raw`
    Classic McEliece's secret key gives a matrix of ${count(rows)} × ${count(columns)} bits. Adding and swapping its
    rows leaves the code as it is. Do so until the left square $L$ is the identity, and the rest is the public key.

    $$(L \mid R) \to (I \mid T) \qquad T = L^{-1} R$$

    Seven times in ten $L$ has no inverse, and the key is thrown away. So the core checks $L$ before it touches $R$.
    ${PLAN[kind]}

    The [memory](matrix) holds blocks of $s = ${s}$ columns. A **step** streams one block through the
    [array](array), a row each cycle.`,
});

const KEPT: Record<Kind, string> = {
  hea: 'HEA leaves the rows of earlier pivots alone, and keeps no record.',
  spea: 'SPEA clears the rows of earlier pivots too. It keeps the leads where the zeros would be, as a record.',
  dpea: 'DPEA leaves the rows of earlier pivots alone. It keeps the leads where the zeros would be, as a record.',
};

export const check = ({ s }: Sizes, kind: Kind): Words => ({
  title: 'Has every column a pivot?',
  block: 'array',
  text: String.raw`
    Words move down the [array](array), and in each of its rows the diagonal cell watches one column. That bit of a
    word $w$ is its **lead**. The first word with a lead of 1 is swapped in as the pivot, and later ones get it added.

    $$w \gets w + \text{lead} \cdot \text{pivot}$$

    A **round** finds ${s} pivots in its first step. The [operation memory](operations) then repeats those leads on the
    other blocks of $L$. ${KEPT[kind]}

    If a column [runs out of rows](watch) with no pivot, the core aborts.`,
});

export const finish = ({ s }: Sizes, kind: Kind): Words =>
  ({
    hea: {
      title: 'Start again, with the whole matrix',
      block: 'array',
      text: String.raw`
        The check proved that $L$ has an inverse, but spoilt it. So the [host](host) writes it again, and the
        elimination starts over.

        $$(L \mid R) \to (I \mid T)$$

        This time a round streams every row, so it clears above its ${s} pivots as well as below. And it goes on
        through all the blocks of $R$. Watch the identity grow from the left, ${s} columns a round.

        Steps overlap: the swap that begins one sends the last one's pivot down, to be reduced by the pivots below.`,
    },
    spea: {
      title: 'Replay the record',
      block: 'operations',
      text: String.raw`
        The operations that turned $L$ into $I$ will turn $R$ into $T$. Call those of round $j$ the matrix $E_j$.

        $$T = \cdots E_2 E_1 R$$

        Each round first streams one block of the record through the [array](array), which only reads the leads into the
        [operation memory](operations). Then the blocks of $R$ follow.

        The leads are the whole record: an array row swaps at its first 1 and adds at every later one. So nothing need
        say where the pivots were.`,
    },
    dpea: {
      title: 'Replay downwards, then substitute upwards',
      block: 'operations',
      text: String.raw`
        The check's operations $E$ made $L$ a triangle $U$. First they are replayed on $R$: each round reads one block
        of the record into the [operation memory](operations), and the blocks of $R$ follow.

        $$E L = U \qquad T = U^{-1} (E R)$$

        Then the rounds go backwards. The [array](array) holds ${s} finished rows, and the rows above them stream by. The
        upper half of $U$ needs no elimination: its ones say directly which finished rows to add to which.`,
    },
  })[kind];

const COST: Record<Kind, string> = {
  hea: 'HEA is the smallest of the three, but does the work on $L$ twice.',
  spea: 'SPEA finishes fastest, but its check is the slowest, and most checks fail.',
  dpea: 'At the real size DPEA has the best average: a quick check, and no work done twice.',
};

export const ending = (kind: Kind): Words => ({
  title: 'A public key, or an abort',
  block: 'matrix',
  text: `
    If every column had a pivot, the right part of the [memory](matrix) now holds $T$. If not, $R$ is untouched, and
    key generation would try another seed. That takes 3.4 checks on average.

    $$\\text{cost} = 3.4 \\cdot \\text{check} + \\text{finish}$$

    ${COST[kind]} Choose a case with all three to compare them.

    Every regular matrix takes the same time, wherever its pivots are. An abort's time tells only of a matrix that is
    thrown away.`,
});
