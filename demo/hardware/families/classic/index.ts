// The joint Classic McEliece design. Its two configurations differ only in their parameters.
import type { Walkthrough } from '../../description.ts';
import { decapsulate } from './decapsulate.ts';
import { diagram } from './diagram.ts';
import { encapsulate } from './encapsulate.ts';
import { keygen } from './keygen.ts';
import type { Sizes } from './pictures.ts';

export function kemWalkthrough(title: string, summary: string): Walkthrough<keyof Sizes> {
  return { title, summary, paper: 'classic', diagram, stories: { keygen, encapsulate, decapsulate } };
}
