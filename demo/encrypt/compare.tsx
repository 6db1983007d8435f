import { count, duration } from '../shell/format.ts';
import { useJob } from '../shell/job.ts';
import { JobStatus, Scroller, TableHead } from '../shell/parts.tsx';
import { Legend, Plot } from '../shell/plot.tsx';
import type { Times } from './kem-work.ts';
import { worker } from './remote.ts';
import { groupBy, SCHEMES } from './schemes.tsx';

/** From FIPS 203: the lattice scheme that these would stand beside. */
const ML_KEM_768 = { publicKey: 1184, cipherText: 1088 };
const FAMILIES = groupBy(SCHEMES, (scheme) => scheme.family);
const LINES = groupBy(
  SCHEMES.filter(({ name }) => !/\d(f|pcf?)$/.test(name)),
  ({ name }) => name.replace(/\d.*/, ''),
);
const markOf = (family: string) => `family-${FAMILIES.findIndex(([title]) => title === family)}`;
const shortSize = (bytes: number) =>
  bytes < 1e3 ? `${bytes} B` : bytes < 1e6 ? `${bytes / 1e3} kB` : `${bytes / 1e6} MB`;

/** Where a line's name goes, if not after its last point: at which point, and how far from it. */
const LABELS: Record<string, { point: number; dx: number; dy: number; anchor: 'start' | 'middle' | 'end' }> =
  {
    mceliece: { point: 4, dx: 8, dy: 16, anchor: 'start' },
    mdpcMcEliece: { point: 1, dx: -12, dy: -24, anchor: 'middle' },
    mdpcNiederreiter: { point: 0, dx: -4, dy: 20, anchor: 'start' },
    goppaMcEliece: { point: 3, dx: 4, dy: -12, anchor: 'end' },
    goppaNiederreiter: { point: 1, dx: 0, dy: 20, anchor: 'middle' },
  };

function SizeChart() {
  const lengths = SCHEMES.map((scheme) => scheme.lengths);
  const widest = Math.max(...lengths.map(({ publicKey }) => publicKey));
  const tallest = Math.max(...lengths.map(({ cipherText }) => cipherText));
  return (
    <figure class="card stack sizes">
      <Legend entries={Object.fromEntries(FAMILIES.map(([family]) => [markOf(family), family]))} />
      <Plot
        label="Ciphertext size against public key size. Goppa codes have large keys and small ciphertexts; quasi-cyclic codes have a few kilobytes of each. The button below gives the figures."
        height={360}
        x={{
          title: 'Public key',
          from: 300,
          to: 3 * widest,
          log: true,
          ticks: [1e3, 1e4, 1e5, 1e6],
          format: shortSize,
        }}
        y={{
          title: 'Ciphertext',
          from: 18,
          to: 1.4 * tallest,
          log: true,
          ticks: [100, 1e3, 1e4],
          format: shortSize,
        }}
      >
        {(x, y) => (
          <>
            {LINES.map(([stem, members]) => {
              const points = members.map(
                ({ lengths }) => [x(lengths.publicKey), y(lengths.cipherText)] as const,
              );
              const { point, dx, dy, anchor } = LABELS[stem] ?? { point: -1, dx: 10, dy: 4, anchor: 'start' };
              const [left = 0, top = 0] = points.at(point) ?? [];
              return (
                <g key={stem} class={markOf(members[0]?.family ?? '')}>
                  <polyline points={points.join(' ')} />
                  {points.map(([cx, cy], i) => (
                    <circle key={cx} cx={cx} cy={cy} r="4">
                      <title>{members[i]?.name}</title>
                    </circle>
                  ))}
                  <text x={left + dx} y={top + dy} text-anchor={anchor}>
                    {stem}
                  </text>
                </g>
              );
            })}
            <g
              class="reference"
              transform={`translate(${x(ML_KEM_768.publicKey)} ${y(ML_KEM_768.cipherText)})`}
            >
              <path d="M-4-4 4 4M-4 4 4-4" />
              <text x="10" y="12">
                ML-KEM-768
              </text>
            </g>
          </>
        )}
      </Plot>
    </figure>
  );
}

/** A figure over a bar, whose length goes with the figure's logarithm. */
function Bar({ value, least, most, text }: { value: number; least: number; most: number; text: string }) {
  const share = Math.log(value / least) / Math.log(most / least);
  return (
    <td class="bar" style={{ '--share': `${100 * Math.min(1, Math.max(0.02, share))}%` }}>
      {text}
    </td>
  );
}

function Table({ times }: { times: Times[] }) {
  return (
    <Scroller label="Sizes and times">
      <table class="comparison">
        <caption>
          Sizes are in bytes, and bars are logarithmic. A slow key generation is timed once, and varies with
          its luck.
        </caption>
        <TableHead
          titles={[
            'Scheme',
            'Public key',
            'Secret key',
            'Ciphertext',
            'Make a key',
            'Encapsulate',
            'Decapsulate',
          ]}
        />
        <tbody>
          {SCHEMES.map(({ name, family, lengths }, row) => (
            <tr key={name} class={markOf(family)}>
              <th scope="row">{name}</th>
              {(['publicKey', 'secretKey', 'cipherText'] as const).map((object) => (
                <Bar
                  key={object}
                  value={lengths[object]}
                  least={10}
                  most={1e7}
                  text={count(lengths[object])}
                />
              ))}
              {(['keygen', 'encapsulate', 'decapsulate'] as const).map((call) => {
                const time = times[row]?.[call];
                return time === undefined ? (
                  <td key={call} />
                ) : (
                  <Bar key={call} value={time} least={0.003} most={1e4} text={duration(time)} />
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Compare() {
  const job = useJob<Times[], Times[]>();
  const times = job.result ?? job.progress ?? [];
  return (
    <>
      <SizeChart />
      <div class="action">
        <button
          type="button"
          class="primary"
          onClick={() => job.start((options) => worker.compare(SCHEMES, options))}
        >
          Compare all {SCHEMES.length} schemes
        </button>
        <span class="muted">Makes a key and exchanges a secret with each, on this device.</span>
      </div>
      <JobStatus
        job={job}
        label={`Timing ${SCHEMES[times.length]?.name ?? ''}`}
        fraction={times.length / SCHEMES.length}
      />
      {(job.running || times.length > 0) && <Table times={times} />}
    </>
  );
}
