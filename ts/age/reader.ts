/** Bytes in pieces of any size. A source may reuse a piece's memory once the next one is asked for. */
export type Chunks = AsyncIterable<Uint8Array>;

const EMPTY = new Uint8Array(0);

/** Shared memory could change between the check of a tag and the decryption, and browsers' APIs refuse both kinds. */
const isPlain = (buffer: ArrayBufferLike): boolean =>
  buffer instanceof ArrayBuffer && !(buffer as { resizable?: boolean }).resizable;

/** Looks ahead in `Chunks` by an exact length. Only a look that spans pieces is copied. */
export class ByteReader {
  readonly #source: AsyncIterator<Uint8Array>;
  /** The source's last piece. From `#offset` on, it follows the `#length` bytes in `#buffer`. */
  #piece: Uint8Array = EMPTY;
  #offset = 0;
  #buffer = EMPTY;
  #length = 0;

  constructor(source: Chunks) {
    this.#source = source[Symbol.asyncIterator]();
  }

  /** The next `length` bytes, or fewer at the end of the input. The view lasts until the next call. */
  async peek(length: number): Promise<Uint8Array> {
    while (this.#length < length) {
      if (this.#offset >= this.#piece.length && !(await this.#nextPiece())) break;
      const taken = this.#piece.subarray(this.#offset, this.#offset + length - this.#length);
      if (taken.length === length && isPlain(taken.buffer)) return taken;
      this.#append(taken, length);
      this.#offset += taken.length;
    }
    return this.#buffer.subarray(0, Math.min(length, this.#length));
  }

  /** Moves past `length` bytes that `peek` has shown. */
  skip(length: number): void {
    const left = this.#length - length;
    if (left <= this.#offset) {
      // All that remains is in the piece too, where the next look needs no copy.
      this.#offset -= left;
      this.#length = 0;
    } else {
      this.#buffer.copyWithin(0, length, this.#length);
      this.#length = left;
    }
  }

  /** Wipes what was copied, and releases the source. */
  async close(): Promise<void> {
    this.#buffer.fill(0);
    await this.#source.return?.();
  }

  async #nextPiece(): Promise<boolean> {
    this.#piece = EMPTY;
    this.#offset = 0;
    const { done, value } = await this.#source.next();
    // Not a Buffer, whose `slice` does not copy.
    if (!done) this.#piece = new Uint8Array(value.buffer, value.byteOffset, value.length);
    return !done;
  }

  #append(bytes: Uint8Array, limit: number): void {
    const length = this.#length + bytes.length;
    if (length > this.#buffer.length) {
      const larger = new Uint8Array(Math.min(2 * length, limit));
      larger.set(this.#buffer);
      this.#buffer.fill(0);
      this.#buffer = larger;
    }
    this.#buffer.set(bytes, this.#length);
    this.#length = length;
  }
}
