import { type ComponentChildren, render } from 'preact';
import { PAGES, type PageName } from './pages.ts';
import { restoreTheme, setTheme, useTheme } from './theme.ts';

function ThemeButton() {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const label = `Use the ${other} theme`;
  return (
    <button type="button" class="theme" aria-label={label} title={label} onClick={() => setTheme(other)}>
      <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
        <circle cx="10" cy="10" r="7.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M10 2.5a7.5 7.5 0 0 1 0 15z" fill="currentColor" />
      </svg>
    </button>
  );
}

/** Shows a page's content between the site's header and footer. */
export function showPage(current: PageName, content: ComponentChildren): void {
  restoreTheme();
  render(
    <>
      {/* A button, since a link would replace the state that a page keeps in its address. */}
      <button type="button" class="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the content
      </button>
      <header class="masthead">
        <a class="brand" href="index.html">
          <img src="shell/icon.svg" alt="" width="18" height="18" />
          codekem
        </a>
        <nav aria-label="Pages">
          {PAGES.map(({ name, file, title }) => (
            <a key={name} href={file} aria-current={name === current ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main tabIndex={-1}>{content}</main>
      <footer class="colophon">
        <p>Everything runs in this tab, and nothing is sent anywhere. Nothing here has been audited.</p>
        <a href="licences.txt">Licences</a>
      </footer>
    </>,
    document.body,
  );
}
