import { useLayoutEffect, useRef } from 'preact/hooks';
import { colourOf, type Theme, useTheme } from '../../shell/theme.ts';
import { useLoaded, useWidth } from '../view/hooks.ts';
import type { Tone } from './types.ts';

/** The colours of a one and of a zero. */
export type Palette = Record<Tone | 'plain', { one: string; zero: string }> & {
  ground: string;
  /** A paler one, among which small marks stand out. */
  crowded: string;
};

/** What to paint, once the room is known. */
export interface Painting {
  readonly width: number;
  readonly height: number;
  paint(context: CanvasRenderingContext2D, palette: Palette): void;
}

const palettes = new Map<Theme, Palette>();

function paletteFor(theme: Theme): Palette {
  const pair = (tone: string) => ({ one: colourOf(`${tone}-one`), zero: colourOf(`${tone}-zero`) });
  const palette = palettes.get(theme) ?? {
    ...{ plain: pair('plain'), focus: pair('focus'), bad: pair('bad'), good: pair('good') },
    ...{
      other: pair('other'),
      muted: pair('muted'),
      ground: colourOf('surface'),
      crowded: colourOf('crowded-one'),
    },
  };
  palettes.set(theme, palette);
  return palette;
}

const loadFont = (font: string) => document.fonts.load(font);

export function Canvas({ label, plan }: { label: string; plan(room: number): Painting }) {
  const [frame, room] = useWidth<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  // Unlike text, a canvas does not change by itself when its font arrives.
  const font = useLoaded('1em "Source Code"', loadFont);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || room === 0) return;
    const { width, height, paint } = plan(room);
    const ratio = Math.ceil(devicePixelRatio);
    const size = { width: width * ratio, height: height * ratio };
    if (context.canvas.width !== size.width || context.canvas.height !== size.height) {
      Object.assign(context.canvas, size).style.width = `${width}px`;
    }
    context.reset();
    context.scale(ratio, ratio);
    paint(context, paletteFor(theme));
  }, [plan, room, theme, font]);
  return (
    <div ref={frame} class={`canvas ${theme}`} role="img" aria-label={label}>
      <canvas ref={canvas} height="0" />
    </div>
  );
}
