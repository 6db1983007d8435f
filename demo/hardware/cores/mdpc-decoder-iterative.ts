import type { Walkthrough } from '../description.ts';
import { iterativeDiagram } from '../families/mdpc/fast-diagram.ts';
import { type FastSizes, fastStory } from '../families/mdpc/fast-story.ts';

export const walkthrough: Walkthrough<keyof FastSizes> = {
  title: 'The iterative decoder',
  summary: 'Counts the failing checks of one bit in every cycle, with one adder tree for both halves.',
  paper: 'qc-mdpc',
  diagram: iterativeDiagram,
  stories: { decrypt: fastStory },
};
