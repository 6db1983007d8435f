// Settings that a page keeps in its address, so that a link leads back to them. Never put a secret here.
import { useEffect } from 'preact/hooks';

/** Reads the address. What is wrong with it goes into `faults`, and gets its default. */
export class Address {
  readonly faults: string[] = [];
  readonly #query = new URLSearchParams(location.search);

  #read<Value>(name: string, fallback: Value, expected: string, parse: (text: string) => Value | undefined) {
    const text = this.#query.get(name);
    const value = text === null ? fallback : parse(text);
    if (value !== undefined) return value;
    this.faults.push(
      `The address gives “${text?.slice(0, 40)}” for ${name}, which must be ${expected}. Showing ${fallback} instead.`,
    );
    return fallback;
  }

  choice<Value>(name: string, fallback: Value, choices: readonly Value[]): Value {
    const expected = choices.length > 10 ? 'one of those listed here' : `one of ${choices.join(', ')}`;
    return this.#read(name, fallback, expected, (text) => choices.find((choice) => `${choice}` === text));
  }

  integer(name: string, fallback: number, least: number, most: number): number {
    return this.#read(name, fallback, `a whole number from ${least} to ${most}`, (text) =>
      /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined,
    );
  }
}

/** Keeps the address in step with `settings`. It names only those that differ from `defaults`. */
export function useAddress<Settings extends object>(settings: Settings, defaults: Settings): void {
  const changed = Object.entries(settings).filter(
    ([name, value]) => value !== defaults[name as keyof Settings],
  );
  const query = new URLSearchParams(changed).toString();
  useEffect(() => {
    // Browsers limit how often a page may change its address, and a slider would pass that limit.
    const timer = setTimeout(() => {
      history.replaceState(null, '', Object.assign(new URL(location.href), { search: query }));
    }, 300);
    return () => clearTimeout(timer);
  }, [query]);
}
