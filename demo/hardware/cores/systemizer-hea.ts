import { walkthroughOf } from '../families/systemizer/story.ts';

export const walkthrough = walkthroughOf(
  'hea',
  'Checks quickly that a matrix can become a public key, then eliminates it from the start.',
);
