// Expands the Goppa code in a secret key to what both papers' decoders store.
import toyCode from '#wasm/goppaLayout128';
import fullCode from '#wasm/goppaLayout2048';
import { type GoppaLayout, GoppaLayoutInstance } from '../../runtime/goppa-layout.ts';
import { WasmModule } from '../../runtime/module.ts';

const toy = new WasmModule('goppaLayout128', toyCode, GoppaLayoutInstance);
const full = new WasmModule('goppaLayout2048', fullCode, GoppaLayoutInstance);

/** `n` is the length of the toy code or of the full one. `g` and `network` are fields of the key. */
export function layOutCode(n: number, g: Uint8Array, network: Uint8Array): GoppaLayout {
  return (n === 2048 ? full : toy).shared().layOut(g, network);
}
