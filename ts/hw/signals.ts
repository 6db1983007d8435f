// A device's visible signals, by name.
import type { Variable } from '../runtime/simulation.ts';
import { toChoice } from './checks.ts';
import type { Model, Probe } from './design.ts';
import type { Device } from './device.ts';
import type { Signal } from './types.ts';

function probesOf({ phases, signals }: Model): Record<string, Probe> {
  return {
    phase: {
      path: 'phase_o',
      description: 'What the core is doing',
      kind: 'state',
      states: ['idle', ...phases],
    },
    done: { path: 'done_o', description: 'The operation has ended', kind: 'flag' },
    failed: { path: 'failed_o', description: 'The core gave up', kind: 'flag' },
    ...signals,
  };
}

export class Signals {
  readonly list: readonly Signal[];
  readonly #core: string;
  readonly #variables = new Map<string, Variable>();

  constructor({ model, simulation }: Device) {
    this.#core = model.core;
    this.list = Object.entries(probesOf(model)).map(([name, { path, ...meaning }]) => {
      const variable = simulation.variable(path);
      this.#variables.set(name, variable);
      return Object.freeze({ name, ...meaning, width: variable.width, depth: variable.depth });
    });
    Object.freeze(this.list);
  }

  get(name: string): Variable {
    const known = this.#variables.get(name);
    return known ?? this.get(toChoice(name, [...this.#variables.keys()], `signal in ${this.#core}`));
  }
}
