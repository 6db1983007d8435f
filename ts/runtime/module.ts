import { KemError } from '../support/errors.ts';
import { Queue } from '../support/queue.ts';
import { isWorkerd, nextTurn } from '../support/slices.ts';

/** A module as base64, or already compiled where the engine refuses to compile bytes. */
export type Code = (() => string) | WebAssembly.Module;

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** A type section that declares a function from one `v128` to nothing. */
const VECTOR_TYPE = [1, 5, 1, 0x60, 1, 0x7b, 0];

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  // The loop below runs once, in the interpreter, and takes longer than a first encapsulation.
  if (globalThis.Buffer !== undefined) return globalThis.Buffer.from(text, 'base64');
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function canCompile(bytes: number[]): boolean {
  try {
    new WebAssembly.Module(new Uint8Array(bytes));
    return true;
  } catch {
    return false;
  }
}

/** Engines word their refusals differently, so this finds the cause by trying smaller modules. */
function whyNotStarted(cause: unknown): string {
  if (typeof WebAssembly === 'undefined') return 'This engine has no WebAssembly, or it is turned off';
  if (!canCompile(EMPTY_MODULE)) {
    return (
      "WebAssembly may not be compiled here. A content security policy needs 'wasm-unsafe-eval' in " +
      "script-src; a bundle for Cloudflare Workers needs the 'workerd' export condition"
    );
  }
  if (!canCompile([...EMPTY_MODULE, ...VECTOR_TYPE])) {
    return 'This engine lacks WebAssembly SIMD, and codekem needs Chrome 115, Firefox 102 or Safari 16.4';
  }
  if (!/memory/i.test(`${cause}`)) return 'This engine could not start the module';
  return 'There is no room for its memory. Under `ulimit -v`, set NODE_OPTIONS=--disable-wasm-trap-handler';
}

/** Each instance reserves gigabytes of addresses, and Chromium has room for only about a hundred. */
const MOST_BORROWED = 4;

/** A module that is compiled at first use. */
export class WasmModule<Instance extends { trapped: boolean }> {
  /** The file in prebuilt/, without `.wasm`. */
  readonly name: string;
  readonly #Instance: new (
    module: WebAssembly.Module,
  ) => Instance;
  #code: Code;
  #shared: Instance | undefined;
  #borrowed = 0;
  readonly #idle: Instance[] = [];
  readonly #queue = new Queue();

  constructor(name: string, code: Code, InstanceClass: new (module: WebAssembly.Module) => Instance) {
    this.name = name;
    this.#Instance = InstanceClass;
    this.#code = code;
  }

  /** The instance that all synchronous calls take turns on. */
  shared(): Instance {
    if (this.#shared === undefined || this.#shared.trapped) this.#shared = this.instantiate();
    return this.#shared;
  }

  /** Lends an instance to a call that pauses in the middle of its work. Calls beyond the first few wait in order. */
  async borrow<Result>(
    signal: AbortSignal | undefined,
    use: (instance: Instance) => Promise<Result>,
  ): Promise<Result> {
    await nextTurn(signal);
    while (this.#borrowed >= MOST_BORROWED && !isWorkerd()) await this.#queue.wait(signal);
    let instance = this.#idle.pop();
    this.#borrowed++;
    try {
      instance ??= this.instantiate();
      return await use(instance);
    } finally {
      this.#borrowed--;
      if (instance && !instance.trapped && this.#idle.length < MOST_BORROWED) this.#idle.push(instance);
      this.#queue.admit();
    }
  }

  instantiate(): Instance {
    try {
      if (typeof this.#code === 'function') this.#code = new WebAssembly.Module(decodeBase64(this.#code()));
      return new this.#Instance(this.#code);
    } catch (cause) {
      throw new KemError('ERR_ENGINE', `${this.name}: ${whyNotStarted(cause)} (${cause})`, { cause });
    }
  }
}
