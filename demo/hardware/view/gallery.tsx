import { coreNames } from 'codekem/hw';
import type { ComponentChildren } from 'preact';
import { count } from '../../shell/format.ts';
import { Notice } from '../../shell/parts.tsx';
import { loadArea, loadWalkthrough } from '../catalog.ts';
import { PAPERS } from '../papers.ts';
import { Thumbnail } from './diagram.tsx';
import { useLoaded } from './hooks.ts';

async function loadEntry(core: string) {
  return { core, ...(await loadWalkthrough(core)) };
}

const loadEntries = (cores: readonly string[]) => Promise.allSettled(cores.map(loadEntry));

function Luts({ core }: { core: string }) {
  const { value: area } = useLoaded(core, loadArea);
  return <span>{area && `${count(area.luts)} LUTs`}</span>;
}

export function Gallery({ children }: { children?: ComponentChildren }) {
  const { value: loaded = [] } = useLoaded(coreNames, loadEntries);
  const entries = loaded.flatMap((entry) => (entry.status === 'fulfilled' ? [entry.value] : []));
  const missing = coreNames.filter((_, i) => loaded[i]?.status === 'rejected');
  return (
    <div class="gallery">
      <header class="stack">
        <h1>Inside the hardware</h1>
        <p class="lede">
          Each of these FPGA designs runs here, in a simulation of the very source that one would put on a
          chip. Stop it at any clock cycle, step back, and look into its registers. Each begins at a toy size
          that fits on the screen, and then runs at the size of its paper.
        </p>
        {children}
        {missing.length > 0 && <Notice kind="warning">These did not load: {missing.join(', ')}.</Notice>}
      </header>
      {Object.entries(PAPERS).map(([name, { heading, title, about }]) => {
        const cores = entries.filter(({ paper }) => paper === name);
        if (cores.length === 0) return null;
        return (
          <section key={name} class="paper">
            <header>
              <h2>{heading}</h2>
              <p>{about}</p>
              <p class="muted">
                After <cite>{title}</cite>
              </p>
            </header>
            <ul>
              {cores.map(({ core, title, summary, diagram }) => (
                <li key={core}>
                  <Thumbnail diagram={diagram} />
                  <h3>
                    <a href={`?core=${core}`}>{title}</a>
                  </h3>
                  <p>{summary}</p>
                  <footer>
                    <code>{core}</code>
                    <Luts core={core} />
                  </footer>
                </li>
              ))}
            </ul>
          </section>
        );
      })}
      {entries.length > 0 && (
        <p class="muted">
          In the sketches, blue stores, amber computes and grey controls. LUTs are an FPGA's look-up tables,
          as Yosys counts them at the real size, before place and route.
        </p>
      )}
    </div>
  );
}
