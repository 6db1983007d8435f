import type { Walkthrough } from '../description.ts';
import { parallelDiagram } from '../families/mdpc/fast-diagram.ts';
import { type FastSizes, fastStory } from '../families/mdpc/fast-story.ts';

export const walkthrough: Walkthrough<keyof FastSizes> = {
  title: 'The parallel decoder',
  summary: 'Counts the failing checks of two bits in every cycle, and flips those that have too many.',
  paper: 'qc-mdpc',
  diagram: parallelDiagram,
  stories: { decrypt: fastStory },
};
