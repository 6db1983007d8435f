import { mkdirSync, writeFileSync } from 'node:fs';
import { toolsFolder } from '../../../tools/toolchain/index.ts';
import { cFiles, wasmBytes } from '../../../tools/wasm/compile.ts';
import { Instance } from '../../../ts/runtime/instance.ts';
import { sha256 } from '../../support/bytes.ts';

/**
 * An instance of a module with more exports, for tests of what the shipped ones do not show.
 * - `include` has headers in wasm-src/, or one of the module's C files to reach its statics.
 * - `buffers` has C declarations, such as `ring a`. Each becomes a buffer of its name.
 * - `calls` has C statements under keys such as `invert(count)`. Arguments and results are 32-bit words.
 */
export async function probe(spec, { include, buffers = [], calls }) {
  const text = [
    ...['common/kem.h', ...include].map((file) => `#include "${file}"`),
    ...buffers.map((declaration) => {
      const [, name] = declaration.match(/ (\w+)/);
      return `static ${declaration}; KEM_BUFFER(${name}, &${name}, sizeof ${name})`;
    }),
    ...Object.entries(calls).map(([signature, body]) => {
      const [name, ...words] = signature.match(/\w+/g);
      const parameters = words.map((word) => `uint32_t ${word}`).join() || 'void';
      return `EXPORT("${name}") uint32_t probe_${name}(${parameters}) { ${body}; return 0; }`;
    }),
  ].join('\n');
  const file = `builds/probe-${sha256(text)}.c`;
  mkdirSync(`${toolsFolder}/builds`, { recursive: true });
  writeFileSync(`${toolsFolder}/${file}`, text);

  const others = cFiles(spec).map((path) => path.replace('wasm-src/', ''));
  const sources = [...others.filter((path) => !include.includes(path)), `../.tools/${file}`];
  return new Instance(new WebAssembly.Module(await wasmBytes({ ...spec, sources }, 'simd')));
}
