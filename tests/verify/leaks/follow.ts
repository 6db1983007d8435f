import { toText } from '../support/wat.ts';
import { instrument } from './instrument.ts';

/** Repeats the calls of a module's instances on a rewritten twin, under taint. */
export class Follower {
  /** The buffers are secret at every call, except for `publicBuffers`. */
  constructor(wasm, publicBuffers = []) {
    const { bytes, sites, constants, ...rewritten } = instrument(wasm);
    const twin = new WebAssembly.Instance(new WebAssembly.Module(rewritten.wasm)).exports;
    const [copy, shadow, flags] = [bytes, bytes, sites.length].map((length, i) =>
      Buffer.from(twin.memory.buffer, i * bytes, length),
    );
    Object.assign(this, { twin, copy, shadow, flags, sites, constants, publicBuffers });
    this.beginOperation();
  }

  /** Makes all memory secret but the constants. */
  beginOperation() {
    this.shadow.fill(0xff);
    for (const [start, end] of this.constants) this.shadow.fill(0, start, end);
  }

  /** Gives the call's result and leaks. A leak has a kind and, if an instruction made it, a function's index. */
  call({ exports, memory, buffers }, name, ...args) {
    const { twin, copy, shadow, flags } = this;
    copy.set(memory);
    flags.fill(0);
    for (const [buffer, { byteOffset, length }] of Object.entries(buffers)) {
      shadow.fill(this.publicBuffers.includes(buffer) ? 0 : 0xff, byteOffset, byteOffset + length);
    }
    const constantsBefore = this.#constantsAndTaints();

    const result = exports[name](...args);
    if (twin[name](...args) !== result || !copy.equals(memory)) {
      throw new Error(`The rewritten module computes something else in ${name}`);
    }
    const leaks = this.sites.filter((_, i) => flags[i]);
    if (result !== undefined && twin.result.value) leaks.push({ kind: 'result' });
    // An initialised variable is no constant. It would carry a secret into the next operation unseen.
    if (!this.#constantsAndTaints().equals(constantsBefore)) leaks.push({ kind: 'write to the constants' });
    return { result, leaks };
  }

  #constantsAndTaints() {
    const partsOf = (memory) => this.constants.map((part) => memory.subarray(...part));
    return Buffer.concat([this.copy, this.shadow].flatMap(partsOf));
  }
}

/** Puts leaks into words, with the C functions' names from the module's `named` build. */
export function describeLeaks(leaks, named) {
  const names = [...toText(named).matchAll(/^ {2}\(func \$(\S+)/gm)].map(([, name]) => name);
  return leaks.map(
    ({ call, kind, index }) => `${call}: ${kind}${index === undefined ? '' : ` in ${names[index]}`}`,
  );
}

/** Leaves each call of an instance's exports to `onCall(plain, name, args)`. `plain` has the real exports. */
export function intercept(instance, onCall) {
  const plain = { ...instance };
  const wrap = (name) => [name, (...args) => onCall(plain, name, args)];
  instance.exports = Object.fromEntries(Object.keys(plain.exports).map(wrap));
}
