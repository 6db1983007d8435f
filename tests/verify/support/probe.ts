import { wasmBytes } from '../../../tools/wasm/compile.ts';
import { Instance } from '../../../ts/runtime/instance.ts';

/** An instance of a module that has a C file of tests/verify among its sources. */
export async function probe(spec, file) {
  const sources = [...spec.sources, `../tests/verify/${file}`];
  return new Instance(new WebAssembly.Module(await wasmBytes({ ...spec, sources }, 'simd')));
}
