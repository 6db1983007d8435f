// What the meter shows for a file, and for a campaign of trials.
import type { Draw } from './meter.ts';

const BAR_CELLS = 30;

function formatSize(bytes: number): string {
  const power = Math.min(4, Math.max(1, Math.floor(Math.log2(bytes) / 10)));
  return `${(bytes / 1024 ** power).toFixed(1)} ${' KMGT'[power]}iB`;
}

function formatTime(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const percent = (done: number, total: number): string => `${Math.floor((100 * done) / total)}%`;

export const bytesOf =
  (total: number | undefined): Draw =>
  (done, seconds, columns) => {
    const rate = `${formatSize(done / seconds)}/s`;
    if (!total || done > total) return `${formatSize(done)}  ${rate}`;
    const figures = `${percent(done, total).padStart(4)}  ${formatSize(done)} of ${formatSize(total)}  ${rate}`;
    // The figures take up to 45 columns. Sizing the bar by that keeps it from jumping as they change.
    const cells = Math.min(BAR_CELLS, columns - 49);
    if (cells < 5) return figures;
    return `[${'#'.repeat(Math.floor((cells * done) / total)).padEnd(cells, '-')}] ${figures}`;
  };

export const trialsOf =
  (total: number): Draw =>
  (done, seconds) => {
    const [count, all] = [done, total].map((trials) => trials.toLocaleString('en-US'));
    const left = formatTime(seconds * (total / done - 1));
    return `${percent(done, total)}  ${count} of ${all} trials  about ${left} left`;
  };
