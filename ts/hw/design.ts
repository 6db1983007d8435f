// What a core adds to the simulator: a `Model` of its RTL, and a `Driver` for each operation.
import type { NewBytes } from '../api/types.ts';
import type { Code } from '../runtime/module.ts';
import type { Input, Operation, Output, Paper, Result, Signal, Size } from './types.ts';

/** One core at one size. It is plain data, which the build also reads, from cores/FAMILY/models.ts. */
export interface Model {
  readonly core: string;
  readonly size: Size;
  /** The module in hw/rtl that is synthesised. */
  readonly top: string;
  /** A module in hw/sim that wires `top` to its external memory, and is simulated in its place. */
  readonly board?: string;
  /** The module's parameters. `Core.parameters` has them too, with a small first letter. */
  readonly parameters: Readonly<Record<string, number>>;
  /** The name of each value of `phase_o` from 1 up. 0 is `idle`. */
  readonly phases: readonly string[];
  /** `phase`, `done` and `failed` are added to these. */
  readonly signals: Readonly<Record<string, Probe>>;
  readonly paper: Paper;
}

export interface Probe extends Pick<Signal, 'description' | 'kind' | 'states'> {
  /** A variable below the simulated module, such as `u_counter.sum_q`. It has at most one unpacked dimension. */
  readonly path: string;
}

/** Bytes for a region of the host port. They go in as little-endian words, in order from word 0. */
export interface Load {
  readonly region: number;
  readonly bytes: Uint8Array;
  /** The core keeps this region between operations, so the same bytes need not be loaded again. */
  readonly isKept?: boolean;
}

/** The host's view of a core that is done. */
export interface Port {
  readonly failed: boolean;
  /** The first `length` bytes of a region. */
  read(region: number, length: number): NewBytes;
}

/** The host's part in one operation. It owns copies of what it needs from the input. */
export interface Job<Name extends Operation> {
  readonly loads: readonly Load[];
  /** Kept regions that the operation overwrites. */
  readonly spoils?: readonly number[];
  /** Answers `request_o`. It is called once for each request; a replay uses the answer again. */
  serve?(): readonly Load[];
  collect(port: Port): Pick<Result<Name>, 'output' | 'passes' | 'attempts'>;
}

/** The next bytes of a seeded stream. */
export type Draw = (length: number) => NewBytes;

export interface Driver<Name extends Operation> {
  /** The value of `operation_i`. */
  readonly code: number;
  /** The input is an object with no unknown field. This checks the fields, and throws a `KemError`. */
  prepare(input: Input<Name>): Job<Name>;
  software(input: Input<Name>): Output<Name>;
  /** The input needs no `random`: the caller adds it. */
  example(draw: Draw): Input<Name>;
}

export type Drivers = { readonly [Name in Operation]?: Driver<Name> };

/** What cores/FAMILY/index.ts exports as `family`: cores that share prebuilt/hw-FAMILY.wasm. */
export interface Family {
  readonly code: Code;
  readonly models: readonly Model[];
  drivers(model: Model): Drivers;
}
