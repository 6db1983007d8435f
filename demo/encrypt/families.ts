// The schemes are whatever the entry points export. Only the worker loads them, each when it is needed.
import type { Kem } from 'codekem';

const FAMILIES = {
  codekem: { title: 'For long-lived keys', load: () => import('codekem') },
  'codekem/mdpc': { title: 'For keys that are used once', load: () => import('codekem/mdpc') },
  'codekem/goppa': { title: 'For study only', load: () => import('codekem/goppa') },
};

type Entry = keyof typeof FAMILIES;

/** What a page can know of a KEM without loading it. */
export interface Scheme extends Pick<Kem, 'name' | 'lengths' | 'security'> {
  entry: Entry;
  family: string;
}

async function kemsOf(entry: Entry): Promise<Kem[]> {
  const exports: object[] = Object.values(await FAMILIES[entry].load());
  return exports.filter((value): value is Kem => 'encapsulate' in Object(value));
}

export async function loadKem({ entry, name }: Scheme): Promise<Kem> {
  return (await kemsOf(entry)).find((kem) => kem.name === name) as Kem;
}

/** The build calls this, and the page finds the result in schemes.tsx. */
export async function describeSchemes(): Promise<Scheme[]> {
  const schemes: Scheme[] = [];
  for (const entry of Object.keys(FAMILIES) as Entry[]) {
    const kems = (await kemsOf(entry)).sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    const family = FAMILIES[entry].title;
    schemes.push(...kems.map(({ name, lengths, security }) => ({ name, lengths, security, entry, family })));
  }
  return schemes;
}
