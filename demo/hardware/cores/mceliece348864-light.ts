import { kemWalkthrough } from '../families/classic/index.ts';

export const walkthrough = kemWalkthrough(
  'The whole KEM, lightweight',
  'From a seed to a shared secret on a narrow array: the same design as the fast one, with less logic.',
);
