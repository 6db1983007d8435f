import type { Scheme } from './families.ts';

/** The build fills this in, so that the page can list every scheme and load none. */
declare const BUILT_SCHEMES: Scheme[];
export const SCHEMES = BUILT_SCHEMES;

export const schemeNamed = (name: string) => SCHEMES.find((scheme) => scheme.name === name) as Scheme;

/** Each distinct key with its schemes, in their order. */
export function groupBy(schemes: Scheme[], keyOf: (scheme: Scheme) => string): [string, Scheme[]][] {
  return [...new Set(schemes.map(keyOf))].map((key) => [
    key,
    schemes.filter((scheme) => keyOf(scheme) === key),
  ]);
}

interface SchemeSelectProps {
  label: string;
  schemes: Scheme[];
  value: string;
  onChange(name: string): void;
}

export function SchemeSelect({ label, schemes, value, onChange }: SchemeSelectProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {groupBy(schemes, (scheme) => scheme.family).map(([family, members]) => (
          <optgroup key={family} label={family}>
            {members.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}
