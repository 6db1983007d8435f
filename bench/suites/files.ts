// npm run bench -- files [node | chromium] [COMMIT]: `codekem/age` beside that of a commit, by default the first release.
import { builtCommit } from '../commit.ts';
import { ENGINES } from '../engines.ts';
import { raceInEngines } from '../in-engines.ts';

export async function run(filters: string[]): Promise<void> {
  const commit = filters.find((filter) => !ENGINES.some((engine) => engine === filter)) ?? 'ec012e5';
  const script = `
    import * as ours from 'codekem/age';
    import * as theirs from ${JSON.stringify(`${builtCommit(commit)}/dist/age/index.js`)};
    import { files } from './bench/paired.ts';
    export const race = () => files([ours, theirs]);`;
  await raceInEngines(script, ['codekem', commit], filters);
}
