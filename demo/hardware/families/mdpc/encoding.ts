// What the stories of both encoders share.
import { count } from '../../../shell/format.ts';
import { fromBytes, rotate, slice, weight } from '../../bits.ts';
import type { Chapter, Picture, Story, View } from '../../description.ts';

export type Encoding = View<'encrypt'>;

/** How to read a core's vectors at the cursor. */
export type Reader = (view: Encoding, vector: 'message' | 'errors0' | 'redundant') => bigint;

const CORNER = 48;

export function setting(r: number) {
  return {
    sizes: `$r = ${count(r)}$`,
    flips: { label: 'Flip message bits', field: 'message', bits: r },
  } satisfies Partial<Story<'encrypt'>>;
}

export function message(view: Encoding, r: number, value: bigint) {
  const index = view.number('index');
  return {
    kind: 'bits',
    title: 'Message $m$',
    value,
    length: r,
    marks: [
      { label: 'used', tone: 'good', at: { from: 0, to: index } },
      { label: 'this bit', tone: 'other', at: [index] },
    ],
  } satisfies Picture;
}

function errors(half: number, value: bigint, r: number): Picture {
  const marks = [{ label: 'errors', tone: 'bad', at: value } as const];
  return { kind: 'bits', title: `Errors $e_${half}$`, value, length: r, marks, isHalf: true };
}

/** `design` is a paragraph on how this core holds the key. */
export function opening(r: number, read: Reader, block: string, design: string): Chapter<'encrypt'> {
  return {
    title: 'Encode, then add errors',
    block,
    text: String.raw`
      To encrypt, turn the message into a word of a public code, and flip a few of its bits. Only the secret key
      can find them again.

      $$c = m\,(I \mid Q) + e$$

      The first half of the word is the message itself. The second, the redundant part, is $m$ times a matrix $Q$ of
      ${count(r * r)} bits. But each row of $Q$ is the one above it, rotated by one place, so the public key is just the
      first row, $g$.

      ${design}`,
    pictures(view) {
      const key = fromBytes(view.input.publicKey);
      return [
        {
          kind: 'matrix',
          title: 'The top left corner of $Q$',
          rows: Array.from({ length: CORNER / 3 }, (_, j) => slice(rotate(key, j, r), 0, CORNER)),
          columns: CORNER,
          regions: [{ label: 'the public key $g$', tone: 'focus', rows: [0, 1] }],
        },
        { kind: 'bits', title: 'Message $m$', value: read(view, 'message'), length: r },
        errors(0, read(view, 'errors0'), r),
        errors(1, read(view, 'redundant'), r),
      ];
    },
    narrate: () =>
      'The host has loaded the key, the message and the errors. Press play, or step a cycle at a time.',
  };
}

export function ending(r: number, read: Reader, block: string): Chapter<'encrypt'> {
  return {
    title: 'The ciphertext',
    block,
    text: String.raw`
      After $r$ rotations the key is as it was, ready for the next message. The errors took no time: $e_1$ was the
      [redundant part's](${block}) first value, and $e_0$ is added as the host reads.

      $$c_0 = m + e_0 \qquad c_1 = m g + e_1$$

      Flip a message bit above: one bit of $c_0$ changes, and about half of $c_1$. The cycles stay the same.

      Notice that $c_0$ shows nearly all of the message. That is why this trapdoor is never used bare: the KEM
      encrypts a random message, and hashes it.`,
    waves: ['state', 'index', 'add', 'done'],
    pictures(view) {
      const first = read(view, 'errors0');
      const marks = [{ label: 'differs from the message', tone: 'bad', at: first } as const];
      return [
        { kind: 'bits', title: 'Ciphertext $c_0$', value: read(view, 'message') ^ first, length: r, marks },
        { kind: 'bits', title: 'Ciphertext $c_1$', value: read(view, 'redundant'), length: r },
      ];
    },
    narrate: (view) =>
      `Of the ${count(r)} rows, the message selected ${count(weight(read(view, 'message')))}. Their sum with $e_1$ is $c_1$.`,
  };
}
