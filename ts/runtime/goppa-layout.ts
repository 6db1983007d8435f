import { Instance } from './instance.ts';

/** A secret Goppa code as field elements. A polynomial has t coefficients, the constant first. */
export interface GoppaLayout {
  /** g, without its leading 1. */
  goppa: Uint16Array;
  /** The square root of z modulo g. */
  rootZ: Uint16Array;
  /** The element α of each position. */
  support: Uint16Array;
  /** 1 / (z - α) modulo g, for each of the first mt positions. */
  columns: Uint16Array;
}

type LayoutBuffer = 'network' | 'g' | 'goppa' | 'root_z' | 'support' | 'columns';

/** An instance of wasm-src/goppa/textbook/layout/layout.c. */
export class GoppaLayoutInstance extends Instance<{ lay_out(): void }, LayoutBuffer> {
  /** Takes two fields of a secret key, and keeps nothing of them. */
  layOut(g: Uint8Array, network: Uint8Array): GoppaLayout {
    const copy = (name: LayoutBuffer) => new Uint16Array(this.buffers[name].slice().buffer);
    return this.runAndWipe(({ exports, buffers }) => {
      buffers.g.set(g);
      buffers.network.set(network);
      exports.lay_out();
      return {
        goppa: copy('goppa'),
        rootZ: copy('root_z'),
        support: copy('support'),
        columns: copy('columns'),
      };
    });
  }
}
