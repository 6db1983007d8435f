import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

interface TogglesProps {
  label: string;
  class: string;
  items: number[];
  pressed: number[];
  nameOf(item: number): string;
  /** Gets the pressed items, in rising order. */
  onChange(pressed: number[]): void;
  children(item: number): ComponentChildren;
}

/** A row of on-off buttons. It is one stop for the Tab key, and the arrow keys move along it. */
export function Toggles({ label, items, pressed, nameOf, onChange, children, ...rest }: TogglesProps) {
  const [focus, setFocus] = useState(0);
  function move(event: KeyboardEvent) {
    const target = { ArrowLeft: focus - 1, ArrowRight: focus + 1, Home: 0, End: items.length - 1 }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    (event.currentTarget as Element).querySelectorAll('button')[target]?.focus();
  }
  const toggled = (item: number) =>
    pressed.includes(item)
      ? pressed.filter((other) => other !== item)
      : [...pressed, item].sort((a, b) => a - b);

  return (
    <div role="toolbar" aria-label={label} class={rest.class} onKeyDown={move}>
      {items.map((item, i) => (
        <button
          key={item}
          type="button"
          tabIndex={i === focus ? 0 : -1}
          aria-label={nameOf(item)}
          aria-pressed={pressed.includes(item)}
          onFocus={() => setFocus(i)}
          onClick={() => onChange(toggled(item))}
        >
          {children(item)}
        </button>
      ))}
    </div>
  );
}
