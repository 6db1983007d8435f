// The public types of `codekem/hw`.
import type { Bytes, KeyPair, NewBytes, RandomSource } from '../api/types.ts';

/** Inputs and outputs are named and encoded as in the software call of the same name. */
interface Operations {
  encrypt: { input: { publicKey: Bytes; message: Bytes; random?: RandomSource }; output: NewBytes };
  /** The output is null if the core gives up. */
  decrypt: { input: { cipherText: Bytes; secretKey: Bytes }; output: NewBytes | null };
  /** The secret key is the first three fields of the software's. */
  keygen: { input: { seed: Bytes }; output: KeyPair };
  encapsulate: {
    input: { publicKey: Bytes; random?: RandomSource };
    output: { cipherText: NewBytes; sharedSecret: NewBytes };
  };
  decapsulate: { input: { cipherText: Bytes; secretKey: Bytes }; output: NewBytes };
  /** The matrix is packed by rows. The output is null if its left block is singular. */
  systemize: { input: { matrix: Bytes }; output: NewBytes | null };
}

export type Operation = keyof Operations;
export type Input<Name extends Operation> = Operations[Name]['input'];
export type Output<Name extends Operation> = Operations[Name]['output'];

export type Size = 'full' | 'toy';

/** A stretch of cycles over which the core's `phase` output kept one value. */
export interface Phase {
  readonly name: string;
  readonly cycles: number;
}

export interface Result<Name extends Operation = Operation> {
  output: Output<Name>;
  /** From start to done. */
  cycles: number;
  /** In the order run. Their cycles add up to `cycles`. */
  phases: Phase[];
  /** The words that the host wrote, at one a cycle. They are not part of `cycles`. */
  loadCycles: number;
  /** For a bit-flipping decoder. */
  passes?: number;
  /** For an operation that restarts. */
  attempts?: number;
}

/** A wire, register or memory of the simulated design. */
export interface Signal {
  readonly name: string;
  readonly description: string;
  /**
   * `event` is one bit that marks a moment, such as a bit flip. `bits` is a vector over GF(2). `field` is
   * one or more elements of GF(2^m), with m from the core's `parameters`, and the first in the low bits.
   */
  readonly kind: 'flag' | 'event' | 'number' | 'bits' | 'field' | 'state';
  /** For a `state`, the name of each value. */
  readonly states?: readonly string[];
  /** Bits in a word. */
  readonly width: number;
  /** Words: 1, or more in a memory. */
  readonly depth: number;
}

/** What a core's paper reports for the full size. */
export interface Paper {
  readonly title: string;
  readonly luts: number;
  /** In blocks of 36 kbit. */
  readonly blockRams?: number;
  /** Under `phases` are the cycles of one stretch of each phase for which the paper has a figure. */
  readonly cycles: {
    readonly [Name in Operation]?: {
      readonly total?: number;
      readonly phases?: Readonly<Record<string, number>>;
      readonly note?: string;
    };
  };
}

/** An operation under way, with a cursor that moves both ways. Cycle 0 follows the edge that took `start`. */
export interface Run<Name extends Operation = Operation> {
  readonly cycle: number;
  /** `idle` at the last cycle. */
  readonly phase: string;
  /** Whether the cursor is at the last cycle. */
  readonly done: boolean;
  /** The phases as far as the cursor has ever been. */
  readonly phases: readonly Phase[];

  /** Moves by a number of cycles, backwards if it is negative, and stops at either end. */
  step(cycles?: number): void;
  /** Moves to a cycle. If the operation ends before it, this throws and the cursor stays. */
  seek(cycle: number): void;
  /** Moves on to the next cycle at which a signal is not zero, by `limit` cycles at most. True if it found one. */
  until(signal: string, limit?: number): boolean;
  /** Moves to the last cycle. */
  finish(): Result<Name>;

  /** A signal's value at the cursor. A memory gives all its words joined, with the first in the low bits. */
  read(signal: string): bigint;
  /** Words of a memory at the cursor: `count` of them from `first`, by default all. */
  readWords(signal: string, first?: number, count?: number): bigint[];
  /**
   * A waveform in the FST format, by default of the whole operation and every signal that is no memory. The
   * cursor stays. One unit of time is half a cycle.
   */
  trace(options?: TraceOptions): Promise<NewBytes>;
}

export interface TraceOptions {
  from?: number;
  to?: number;
  signals?: readonly string[];
  signal?: AbortSignal;
  /** Gets the cycle that has been reached. */
  onProgress?: (cycle: number) => void;
}

export interface Core {
  readonly name: string;
  readonly size: Size;
  readonly operations: readonly Operation[];
  /** The sizes of the code and the design, such as `r`, or `m`, `n` and `t`. */
  readonly parameters: Readonly<Record<string, number>>;
  readonly signals: readonly Signal[];
  readonly paper: Paper;

  /** Loads the input, runs to the end and reads the output. The core keeps its state between calls. */
  run<Name extends Operation>(operation: Name, input: Input<Name>): Result<Name>;
  /** Loads the input into a copy of the core as it stands, and stops at cycle 0. */
  start<Name extends Operation>(operation: Name, input: Input<Name>): Run<Name>;
  /** Raises the reset input for a cycle. */
  reset(): void;

  /** A case made from a whole-number seed. Its `random` always returns the same bytes. */
  example<Name extends Operation>(
    operation: Name,
    seed: number,
  ): { input: Input<Name>; expected: Output<Name> };
  /** What the software library gives for an input, at this core's size. */
  software<Name extends Operation>(operation: Name, input: Input<Name>): Output<Name>;
}
