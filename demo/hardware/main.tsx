import { coreNames } from 'codekem/hw';
import { connect } from '../shell/calls.ts';
import { showPage } from '../shell/page.tsx';
import { Notice } from '../shell/parts.tsx';
import { oneOf, readAddress } from './address.ts';
import { loadWalkthrough } from './catalog.ts';
import { Player } from './player.ts';
import { Gallery } from './view/gallery.tsx';
import { WalkthroughPage } from './view/walkthrough.tsx';
import type { Handlers } from './worker.ts';

async function content(query: URLSearchParams) {
  const name = query.get('core');
  if (name === null) return <Gallery />;
  const core = oneOf(name, 'core', coreNames);
  const walkthrough = await loadWalkthrough(core);
  const [setup, place] = readAddress(query, core, walkthrough);
  const player = new Player(connect<Handlers>('hardware/worker.js'), walkthrough, setup);
  player.load(setup, place);
  document.title = `${walkthrough.title} · codekem`;
  return <WalkthroughPage walkthrough={walkthrough} player={player} />;
}

content(new URLSearchParams(location.search))
  .catch((error: Error) => (
    <Gallery>
      <Notice kind="error">This address leads to no walkthrough. {error.message}</Notice>
    </Gallery>
  ))
  .then((page) => showPage('hardware', page));
