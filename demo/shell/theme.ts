import { useEffect, useState } from 'preact/hooks';

export type Theme = 'light' | 'dark';

const KEY = 'codekem-theme';
const system = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

const currentTheme = () => (root.dataset.theme ?? (system.matches ? 'dark' : 'light')) as Theme;

export function restoreTheme(): void {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved === 'light' || saved === 'dark') root.dataset.theme = saved;
  } catch {
    // Storage is blocked, so the system's theme applies.
  }
}

export function setTheme(theme: Theme): void {
  root.dataset.theme = theme;
  system.dispatchEvent(new Event('change'));
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // Storage is blocked, so the choice lasts for this page only.
  }
}

/** The theme in force. A view that paints a canvas depends on it, to paint again when it changes. */
export function useTheme(): Theme {
  const [theme, remember] = useState(currentTheme);
  useEffect(() => {
    const update = () => remember(currentTheme());
    system.addEventListener('change', update);
    update();
    return () => system.removeEventListener('change', update);
  }, []);
  return theme;
}

/** The colour of a token of tokens.css, such as `ink`, in a form that a canvas takes. */
export function colourOf(token: string): string {
  const probe = document.head.appendChild(document.createElement('meta'));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
