// The table of prebuilt/: our C modules and libsodium's, a simulator for each family of cores, and the waveform writer.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Model } from '../ts/hw/design.ts';
import { modelName } from '../ts/hw/device.ts';
import { families } from './hw/models.ts';
import { buildTrace, traceDigest } from './hw/trace.ts';
import { buildSimulator, type Simulated, simulatorDigest } from './hw/verilate.ts';
import { compileWasm, sourceDigest } from './wasm/compile.ts';
import { compileSodium, sodiumDigest, sodiumModules } from './wasm/libsodium.ts';
import { modules } from './wasm/modules.ts';

export interface Prebuilt {
  name: string;
  /** Of all that decides its bytes. It is kept in NAME.sources, and needs no toolchain. */
  digest(): string;
  build(output: string): Promise<void>;
}

const simulated = (model: Model): Simulated => ({
  name: modelName(model),
  top: model.board ?? model.top,
  parameters: model.parameters,
  visible: Object.values(model.signals).map(({ path }) => path),
});

/** While working on a core, HW_MODELS=REGEX leaves the other models of its family out. */
const isWanted = ({ core, size }: Model) => new RegExp(process.env.HW_MODELS ?? '').test(`${core}/${size}`);

export const prebuilt: Prebuilt[] = [
  ...modules.map((spec) => ({
    name: spec.name,
    digest: () => sourceDigest(spec),
    build: (output: string) => compileWasm(spec, 'simd', output),
  })),
  ...sodiumModules.map((spec) => ({
    name: spec.name,
    digest: () => sodiumDigest(spec),
    build: (output: string) => compileSodium(spec, 'simd', output),
  })),
  ...families.map(({ name, models }) => {
    const wanted = models.filter(isWanted).map(simulated);
    return {
      name: `hw-${name}`,
      digest: () => simulatorDigest(wanted),
      build: async (output: string) => writeFileSync(output, readFileSync(await buildSimulator(wanted))),
    };
  }),
  { name: 'hw-trace', digest: traceDigest, build: buildTrace },
];
