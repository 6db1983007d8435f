// Each command is one file, since Node spends most of a millisecond on a module, and a command would load a hundred.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { licences } from './licences.ts';

const ENTRIES = ['codekem.ts', 'age-plugin-codekem.ts', 'decoders/worker.ts'].map((file) => `ts/cli/${file}`);

const substitutes: Plugin = {
  name: 'substitutes',
  setup({ onResolve, onLoad }) {
    const replace = (filter: RegExp, file: string) =>
      onResolve({ filter }, ({ importer }) =>
        importer === resolve(file) ? undefined : { path: resolve(file) },
      );
    replace(/^#cipher$/, 'ts/age/cipher.node.ts');
    replace(/^(\.\/hashes\.ts|@noble\/hashes\/(sha2|hmac|hkdf|scrypt)\.js)$/, 'ts/cli/native/hashes.ts');
    replace(/^@scure\/base$/, 'ts/cli/native/base.ts');

    // A module is read when it is first used.
    onResolve({ filter: /^#wasm\// }, ({ path }) => ({ path: path.slice(1), namespace: 'wasm' }));
    onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => ({
      contents: `import { readFileSync } from 'node:fs';
        export default () => readFileSync(new URL('../${path}.wasm', import.meta.url), 'base64');`,
    }));

    // The command refuses age's own kinds of key, whose curves take long to set up.
    onResolve({ filter: /^@noble\/(curves|post-quantum)\// }, ({ path }) => ({ path, namespace: 'unused' }));
    onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

export async function bundleCommands(): Promise<void> {
  const { metafile } = await build({
    entryPoints: ENTRIES,
    entryNames: '[name]',
    outdir: 'dist/cli',
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [substitutes],
    metafile: true,
    logLevel: 'error',
  });
  writeFileSync('dist/cli/licences.txt', licences(Object.keys(metafile.inputs)));
}
