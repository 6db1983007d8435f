import { walkthroughOf } from '../families/systemizer/story.ts';

export const walkthrough = walkthroughOf(
  'spea',
  'Eliminates the left square first, records how, and replays that on the rest of the matrix.',
);
