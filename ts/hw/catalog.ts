// Each family's cores. A family's simulator is fetched only when one of them is loaded.
import type { Family } from './design.ts';

interface Entry {
  readonly cores: readonly string[];
  load(): Promise<{ family: Family }>;
}

export const CATALOG: readonly Entry[] = [
  {
    cores: [
      'mdpc-encoder',
      'mdpc-decoder-iterative',
      'mdpc-decoder-parallel',
      'mdpc-light-encoder',
      'mdpc-light-decoder',
    ],
    load: () => import('./cores/mdpc/index.ts'),
  },
  {
    cores: ['microeliece-encrypt', 'microeliece-decrypt'],
    load: () => import('./cores/microeliece/index.ts'),
  },
  {
    cores: ['niederreiter-encrypt', 'niederreiter-decrypt'],
    load: () => import('./cores/niederreiter/index.ts'),
  },
  {
    cores: ['systemizer-hea', 'systemizer-spea', 'systemizer-dpea'],
    load: () => import('./cores/systemizer/index.ts'),
  },
  { cores: ['mceliece348864-light', 'mceliece348864-fast'], load: () => import('./cores/classic/index.ts') },
];
