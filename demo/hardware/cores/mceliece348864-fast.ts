import { kemWalkthrough } from '../families/classic/index.ts';

export const walkthrough = kemWalkthrough(
  'The whole KEM, high-speed',
  'Makes a key, encapsulates and decapsulates, and rejects a damaged ciphertext in exactly the same time.',
);
