import { count, plural } from '../../shell/format.ts';
import { rotate, slice, weight } from '../bits.ts';
import type { Block, Diagram, Mark, Picture, Story, View, Walkthrough } from '../description.ts';

type Sizes = Readonly<Record<'r' | 'd' | 't', number>>;
type Decoding = View<'decrypt'>;

const BLOCKS = [0, 1] as const;
const TONES = ['focus', 'other'] as const;
const SUBSCRIPTS = '₀₁';

const has = (signal: string, block: number) => (view: View) => ((view.number(signal) >> block) & 1) === 1;

/** The four blocks that serve one half of the code. */
function half(block: 0 | 1): Record<string, Block> {
  const row = 2 * block;
  return {
    [`key${block}`]: {
      label: `Key h${SUBSCRIPTS[block]}`,
      kind: 'register',
      at: [0, row],
      about: `Half of the secret key. It rotates by one place each cycle, and so runs through the columns of $H_${block}$.`,
      source: 'mdpc/mdpc_key_register.sv',
      signals: [`column${block}`],
      active: 'rotating',
    },
    [`tree${block}`]: {
      label: 'Adder tree',
      kind: 'logic',
      at: [1, row],
      about:
        'Counts the places where both the column and the syndrome have a one. It is a pipeline: a column goes in every cycle.',
      source: 'mdpc/mdpc_adder_tree.sv',
      signals: [`count${block}`, 'counting'],
      active: 'counting',
    },
    [`compare${block}`]: {
      label: 'Count ≥ b ?',
      kind: 'logic',
      at: [2, row],
      about:
        'If the count reaches the threshold, the bit is flipped, and its column is added to the syndrome.',
      source: 'mdpc/mdpc_decoder.sv',
      anchor: 'assign flip =',
      active: has('flips', block),
    },
    [`word${block}`]: {
      label: `Ciphertext c${SUBSCRIPTS[block]}`,
      kind: 'memory',
      at: [3, row],
      about: 'Half of the ciphertext as it was received, and beside it the bits that have been flipped.',
      source: 'mdpc/mdpc_block.sv',
      anchor: 'u_received',
      signals: ['index'],
      active: (view) => view.phase === 'syndrome' || has('flips', block)(view),
    },
  };
}

const diagram: Diagram = {
  blocks: {
    ...half(0),
    syndrome: {
      label: 'Syndrome s',
      kind: 'register',
      at: [0, 1],
      about:
        'One flip-flop for each parity check, which is set while that check fails. A whole column is added in one cycle.',
      source: 'mdpc/mdpc_decoder.sv',
      anchor: 'syndrome_q <= syndrome_q ^',
      signals: ['syndrome', 'add'],
      active: 'add',
    },
    zero: {
      label: 'All zero?',
      kind: 'logic',
      at: [1, 1],
      about: 'A tree of OR gates over the whole syndrome, which takes two cycles.',
      source: 'mdpc/mdpc_zero_test.sv',
      active: { phases: ['check'] },
    },
    referee: {
      label: 'Referee',
      kind: 'control',
      at: [2, 1],
      about: 'Sets the threshold of each pass, counts the flipped bits, and says when decoding is over.',
      source: 'mdpc/mdpc_referee.sv',
      anchor: 'else if (check_i && over_o)',
      signals: ['threshold', 'passes', 'weight'],
      active: { phases: ['check'] },
    },
    controller: {
      label: 'Controller',
      kind: 'control',
      at: [3, 1],
      about: 'Goes from phase to phase, and counts the columns.',
      source: 'mdpc/mdpc_decoder.sv',
      signals: ['state', 'index'],
      active: (view) => !view.done,
    },
    ...half(1),
  },
  wires: [
    { from: 'syndrome', to: 'zero', active: { phases: ['check'] } },
    { from: 'zero', to: 'referee' },
    { from: 'referee', to: 'controller' },
    ...BLOCKS.flatMap((block) => [
      { from: `key${block}`, to: `tree${block}` },
      { from: `key${block}`, to: 'syndrome', label: 'add', active: has('adds', block) },
      { from: `tree${block}`, to: `compare${block}`, label: 'count', active: { phases: ['pass'] } },
      { from: 'referee', to: `compare${block}`, label: 'b', active: { phases: ['pass'] } },
      { from: `compare${block}`, to: `word${block}`, label: 'flip' },
      { from: 'syndrome', to: `tree${block}`, active: 'counting' },
    ]),
  ],
};

function decrypt({ r, d, t }: Sizes): Story<'decrypt'> {
  const layers = 1 + Math.ceil(Math.log2(Math.ceil(r / 3)));
  /** The column at `index`. The key register is ahead of it by the tree's layers. */
  const column = (view: Decoding, block: number, back = 0) =>
    rotate(view.bits(`column${block}`), -layers - back, r);

  const syndrome = (view: Decoding, marks: Mark[] = []): Picture => ({
    kind: 'bits',
    title: 'Syndrome $s$',
    value: view.bits('syndrome'),
    length: r,
    marks,
  });
  const checksOf = (view: Decoding, label: string, back = 0): Mark[] =>
    BLOCKS.map((block) => ({
      label: `${label} of $c_${block}$`,
      tone: TONES[block],
      at: back === 0 || has('adds', block)(view) ? column(view, block, back) : [],
    }));

  const keys = (view: Decoding): Picture[] =>
    BLOCKS.map((block) => {
      const value = view.bits(`column${block}`);
      const marks = [{ label: `the ${d} checks of one bit`, tone: TONES[block], at: value }];
      return { kind: 'ring', title: `Key $h_${block}$`, value, length: r, marks, isHalf: true };
    });

  const cipherText = (view: Decoding): Picture[] =>
    BLOCKS.map((block) => {
      // Until the syndrome phase has cleared it, this memory holds junk.
      const flipped = view.phase === 'syndrome' ? 0n : slice(view.bits(`flipped${block}`), 0, r);
      const isReading = view.phase === 'syndrome' || view.phase === 'pass';
      return {
        kind: 'bits',
        title: `Ciphertext $c_${block}$`,
        value: slice(view.bits(`received${block}`), 0, r) ^ flipped,
        length: r,
        marks: [
          { label: 'this bit', tone: TONES[block], at: isReading ? [view.number('index')] : [] },
          { label: `${weight(flipped)} flipped`, tone: 'bad', at: flipped },
        ],
        isHalf: true,
      };
    });

  const counters = (view: Decoding): Picture[] =>
    BLOCKS.map((block) => ({
      kind: 'counter',
      title: `Count in $c_${block}$`,
      // Earlier values are not of this pass.
      values: view.history(`count${block}`).slice(-1 - Math.min(view.elapsed, 31)),
      slots: 32,
      max: d,
      threshold: view.number('threshold'),
      isHalf: true,
    }));

  return {
    sizes: `$r = ${count(r)}$, $d = ${d}$, $t = ${t}$`,
    waves: ['state', 'index', 'count0', 'count1', 'flip', 'add'],
    events: { flip: 'bit flip' },
    log: { event: 'flip', signals: [] },
    flips: {
      label: 'Extra errors',
      field: 'cipherText',
      bits: 2 * r,
      // Each half fills whole bytes.
      place: (position) => (position < r ? position : position - r + 8 * Math.ceil(r / 8)),
    },
    pictures: (view) => [...keys(view), syndrome(view), ...cipherText(view)],

    opening: {
      title: `Find ${t} errors in ${count(2 * r)} bits`,
      block: 'key0',
      text: String.raw`
        A ciphertext is a word of a code with $t = ${t}$ bits flipped on purpose. To decrypt is to find them.

        The secret key is a list of parity checks that every word of the code passes: the matrix $H$. It is
        sparse, so each bit takes part in only $d = ${d}$ of the $r = ${count(r)}$ checks.

        $$H = (H_0 \mid H_1) \qquad H c^\top = H e^\top$$

        In each half of $H$, a column is the one before it, rotated by one place. So the core stores just
        [one column](key0) of each half, and gets the next by rotating it.`,
      narrate: () =>
        'The host has loaded the key and the ciphertext. Press play, or step one clock cycle at a time.',
    },

    chapters: {
      syndrome: {
        title: 'Which checks fail?',
        block: 'syndrome',
        text: String.raw`
          The [syndrome](syndrome) has a one for each parity check that the ciphertext fails. It is the sum of the
          columns of $H$ at the ciphertext's ones.

          $$s = c_0 h_0 + c_1 h_1 \bmod (x^r - 1)$$

          Each cycle reads one bit of $c_0$ and one of $c_1$, adds the columns of those that are set, and rotates
          both keys. The syndrome looks random on the way. With the last column the message cancels out, and what is
          left comes from the errors alone.`,
        waves: ['state', 'index', 'adds', 'add', 'syndrome'],
        pictures: (view) => [
          ...keys(view),
          syndrome(view, checksOf(view, 'a column', 1)),
          ...cipherText(view),
        ],
        narrate(view) {
          if (view.elapsed === 0) return 'The syndrome starts at zero, and the first two bits are read.';
          const bit = (view.number('index') + r - 1) % r;
          const set = BLOCKS.filter((block) => has('adds', block)(view));
          if (set.length === 0) return `Bit ${bit} is zero in both halves, so nothing is added.`;
          if (set.length === 2) return `Bit ${bit} is set in both halves, so two columns are added.`;
          return `Bit ${bit} is set in $c_${set[0]}$, so its column is added to the syndrome.`;
        },
      },
      check: {
        title: 'Are we done?',
        block: 'referee',
        text: String.raw`
          After the syndrome, and again after each pass, the core [tests](zero) whether any check still fails. If none
          does, the word is a word of the code, and decoding stops.

          $$s = 0 \iff H c^\top = 0$$

          Otherwise the [referee](referee) starts a pass. The first has a high threshold $b$, which flips only the
          surest bits. As errors get fewer, later passes can afford a lower one. After ten passes the core gives up.`,
        waves: ['state', 'syndrome', 'zero', 'passes', 'threshold'],
        narrate(view) {
          const failing = weight(view.bits('syndrome'));
          if (view.flag('add')) return 'The last column is still on its way into the syndrome.';
          return failing === 0
            ? 'No check fails: decoding is over.'
            : `${plural(failing, 'check fails', 'checks fail')}.`;
        },
      },
      fill: {
        title: 'Fill the pipeline',
        block: 'tree0',
        text: String.raw`
          To judge a bit, the core counts how many of its checks fail: the places where both its column $h_j$ and the
          syndrome have a one.

          $$u_j = \wt(s \land h_j)$$

          No circuit adds up ${count(r)} bits in one short cycle. An [adder tree](tree0) does it in ${layers} layers,
          with registers between them. The first count takes ${layers} cycles, and from then on one comes out every
          cycle.`,
        narrate: (view) => `Column 0 has come through ${view.elapsed} of the ${layers} layers of each tree.`,
      },
      pass: {
        title: 'Count and flip',
        block: 'compare0',
        text: String.raw`
          A wrong bit upsets all of its ${d} checks, except where another error cancels it. A right bit has few that
          fail. So a high count gives an error away.

          $$u_j \ge b \implies \qquad c_j \gets c_j + 1, \quad s \gets s + h_j$$

          Two trees judge a bit of each half in every cycle. When a count [reaches the threshold](compare0), the bit is
          flipped and its column is added to the syndrome at once, which makes the other errors easier to see.

          Try **Next bit flip**, and then step twice to see those checks clear.`,
        pictures: (view) => [
          ...counters(view),
          syndrome(view, checksOf(view, 'checks of this bit')),
          ...cipherText(view),
        ],
        narrate(view) {
          const [bit, threshold] = [view.number('index'), view.number('threshold')];
          const block = BLOCKS.find((each) => has('flips', each)(view));
          if (block === undefined) {
            const counts = `${plural(view.number('count0'), 'failing check')} in $c_0$, and ${view.number('count1')} in $c_1$`;
            return `Bit ${bit} has ${counts}. Both are below ${threshold}, so both stay.`;
          }
          const failing = view.number(`count${block}`);
          return `**Bit ${bit} of $c_${block}$ is flipped:** ${failing} of its ${d} checks fail, and the threshold is ${threshold}.`;
        },
      },
    },

    ending: {
      title: 'The message',
      block: 'word0',
      text: `
        The message is the [first half](word0) of the corrected word.

        $$m = c_0 + e_0$$

        The core accepts it only if the syndrome is zero and exactly $t = ${t}$ bits stand flipped, since no
        encryption adds any other number. Add errors above, and see how many it can still find.

        The number of passes depends on the errors and on the key. So this decoder's time is a leak, and its key must
        be used only once.`,
      waves: ['state', 'passes', 'weight', 'done', 'failed'],
      narrate(view) {
        const done = `After ${plural(view.number('passes'), 'pass', 'passes')}, ${plural(view.number('weight'), 'bit stands', 'bits stand')} flipped`;
        if (!view.flag('failed')) return `${done}, and no check fails.`;
        return view.flag('syndrome')
          ? `${done}, and checks still fail. The core gives up.`
          : `${done}. No check fails, but that is not ${t}: the core refuses.`;
      },
    },
  };
}

export const walkthrough: Walkthrough<keyof Sizes> = {
  title: 'The parallel decoder',
  summary: 'Counts the failing checks of two bits in every cycle, and flips those that have too many.',
  paper: 'qc-mdpc',
  diagram,
  stories: { decrypt },
};
