import { KemError, type KemErrorCode } from './errors.ts';

/** The built-in class of a value. Unlike `instanceof`, this works across realms. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/** Names the kind of a value for a message, and never its content, which may be secret. */
export function describe(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  const isPlain = typeof value !== 'object' || classOf(value) === 'Object';
  const kind = isPlain ? typeof value : classOf(value);
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind}`;
}

export function isBytes(value: unknown): value is ArrayBufferView | ArrayBuffer {
  if (ArrayBuffer.isView(value)) return true;
  return (
    /^(Shared)?ArrayBuffer$/.test(classOf(value)) && typeof (value as ArrayBuffer).byteLength === 'number'
  );
}

/** Views any kind of `Bytes` as a Uint8Array of this realm, without copying. `what` names it in errors. */
export function toBytes(value: unknown, what: string, code: KemErrorCode = 'ERR_ARGUMENT'): Uint8Array {
  if (!isBytes(value)) {
    const advice = typeof value === 'string' ? '; decode or encode text first' : '';
    const expected = `${what} must be bytes (a typed array, DataView or ArrayBuffer)`;
    throw new KemError(code, `${expected}, got ${describe(value)}${advice}`);
  }
  try {
    if (!ArrayBuffer.isView(value)) return new Uint8Array(value, 0, value.byteLength);
    // A typed array past the end of a shrunken buffer claims to be empty, but its methods throw.
    if (value.byteLength === 0 && 'at' in value) (value as Uint8Array).at(0);
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  } catch (cause) {
    const message = `${what} has lost its bytes: its buffer is detached (was it transferred?) or has shrunk`;
    throw new KemError(code, message, { cause });
  }
}

/** Refuses arguments that `call` would otherwise ignore. */
export function refuseExtra(extra: readonly unknown[], call: string): void {
  const given = extra.find((value) => value !== undefined);
  if (given === undefined) return;
  throw new KemError('ERR_ARGUMENT', `${call} got an argument too many: ${describe(given)}`);
}

/** Checks that `options` is absent, or an object with none but the `known` keys. */
export function toOptions<Key extends string>(
  options: unknown,
  known: readonly Key[],
  call: string,
): Partial<Record<Key, unknown>> {
  if (options === undefined) return {};
  const expected = `{ ${known.join(', ')} }`;
  if (classOf(options) !== 'Object') {
    throw new KemError('ERR_ARGUMENT', `${call} takes the options ${expected}, got ${describe(options)}`);
  }
  const unknown = Object.keys(options as object).find((key) => !known.includes(key as Key));
  if (unknown !== undefined) {
    const name = JSON.stringify(unknown.slice(0, 20));
    throw new KemError('ERR_ARGUMENT', `${call} has no option ${name}; it takes ${expected}`);
  }
  return options as Partial<Record<Key, unknown>>;
}

/** Checks that an option is absent or a function. */
export function toCallback<Callback>(value: unknown, what: string): Callback | undefined {
  if (value === undefined || typeof value === 'function') return value as Callback | undefined;
  throw new KemError('ERR_ARGUMENT', `${what} must be a function, got ${describe(value)}`);
}
