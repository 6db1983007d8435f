import loadWabt from 'wabt';

const wabt = await loadWabt();

/** A module as text, with one instruction to a line. Functions have names if the module does. */
export function toText(wasm) {
  // wabt needs an array that owns its buffer.
  const module = wabt.readWasm(new Uint8Array(wasm), { readDebugNames: true });
  return module.toText({ foldExprs: false, inlineExport: false });
}

export function fromText(text) {
  return new Uint8Array(wabt.parseWat('module.wat', text).toBinary({}).buffer);
}
