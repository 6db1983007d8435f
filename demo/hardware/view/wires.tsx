import { type Path, type Point, STEP } from './routing.ts';

const HEAD = 7;

/** A line that stops short of its last point, and a head that reaches it. */
export function Arrow({ points }: { points: Path }) {
  const [[x0, y0], [x, y]] = points.slice(-2) as [Point, Point];
  const angle = Math.atan2(y - y0, x - x0);
  const shaft = [...points.slice(0, -1), [x - HEAD * Math.cos(angle), y - HEAD * Math.sin(angle)]];
  return (
    <>
      <polyline points={shaft.join(' ')} />
      <path
        class="head"
        d="M-1 0l-8 4.5v-9z"
        transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
      />
    </>
  );
}

type Leg = readonly [Point, Point];

const legsOf = (points: Path) => points.slice(1).map((point, i) => [points[i], point] as Leg);
const lengthOf = ([[x0, y0], [x1, y1]]: Leg) => Math.abs(x1 - x0) + Math.abs(y1 - y0);

/** Beside the middle of the wire's longest leg: above it or to its right, unless another wire is there. */
export function WireLabel({ points, all, text }: { points: Path; all: readonly Path[]; text: string }) {
  const [[x0, y0], [x1, y1]] = legsOf(points).reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
  const [x, y, isLevel] = [(x0 + x1) / 2, (y0 + y1) / 2, y0 === y1];
  const spot: Point = isLevel ? [x, y - STEP] : [x + STEP, y];
  const isOn = ([from, to]: Leg) => lengthOf([from, spot]) + lengthOf([spot, to]) === lengthOf([from, to]);
  const side = all.flatMap(legsOf).some(isOn) ? -1 : 1;
  const place = isLevel ? { x, y: y + 4 - side * STEP } : { x: x + 7 * side, y: y + 4 };
  return (
    <text class="wire-label" {...place} text-anchor={isLevel ? 'middle' : side > 0 ? 'start' : 'end'}>
      {text}
    </text>
  );
}
