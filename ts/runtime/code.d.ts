/** What `#wasm/NAME` exports: a function that returns prebuilt/NAME.wasm as base64, or under `workerd` the module. */
declare const code: (() => string) | WebAssembly.Module;
export default code;
