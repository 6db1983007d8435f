import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './execute.ts';

/** The licences that go with a bundle of these files: ours, its packages', and those of the code in our modules. */
export function licences(inputs: readonly string[]): string {
  const packages = inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const texts = ['.', ...new Set(packages.sort())].map((folder) => {
    const name = folder === '.' ? 'codekem' : folder.replace(/.*node_modules\//, '');
    return `# ${name}\n\n${readFileSync(join(root, folder, 'LICENSE'), 'utf8')}`;
  });
  return [...texts, readFileSync(join(root, 'THIRD-PARTY-NOTICES.txt'), 'utf8')].join('\n\n');
}
