import { walkthroughOf } from '../families/systemizer/story.ts';

export const walkthrough = walkthroughOf(
  'dpea',
  'Makes the left square a triangle, replays that on the rest, and substitutes backwards.',
);
