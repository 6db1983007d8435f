// The pure marks let a bundler drop the sets, and the modules, that an app does not import.
import code1 from '#wasm/hqc1v51';
import code3 from '#wasm/hqc3v51';
import code5 from '#wasm/hqc5v51';
import { KemInstance } from '../../runtime/kem-instance.ts';
import { WasmModule } from '../../runtime/module.ts';
import { hqc } from './scheme.ts';

const level1 = /* @__PURE__ */ new WasmModule('hqc1v51', code1, KemInstance);
export const hqc1v51 = /* @__PURE__ */ hqc(level1);

const level3 = /* @__PURE__ */ new WasmModule('hqc3v51', code3, KemInstance);
export const hqc3v51 = /* @__PURE__ */ hqc(level3);

const level5 = /* @__PURE__ */ new WasmModule('hqc5v51', code5, KemInstance);
export const hqc5v51 = /* @__PURE__ */ hqc(level5);
