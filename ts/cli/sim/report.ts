// An operation's cycles by phase, beside the paper's.
import type { Core, Operation, Phase, Result } from '../../hw/index.ts';
import { alignFigures } from '../command.ts';

const figure = (value: number | undefined): string =>
  value?.toLocaleString('en-US', { maximumFractionDigits: 0 }) ?? '';

export function heading({ name, size, parameters, paper }: Core, seed: number): string {
  const sizes = Object.entries(parameters).map(([key, value]) => `${key} = ${value}`);
  return `${name}, ${size} size (${sizes.join(', ')}), seed ${seed}\nPaper: ${paper.title}\n`;
}

/** Each phase's stretches, in the order of its first. */
function byName(phases: readonly Phase[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const { name, cycles } of phases) groups.set(name, [...(groups.get(name) ?? []), cycles]);
  return groups;
}

export function report(core: Core, operation: Operation, result: Result, remark?: string): string {
  // The paper has no toy, and no figure for what a remark sets apart.
  const paper = core.size === 'full' && remark === undefined ? core.paper.cycles[operation] : undefined;
  const rows = Array.from(byName(result.phases), ([name, stretches]) => {
    const sum = stretches.reduce((total, cycles) => total + cycles);
    const label = stretches.length > 1 ? `${name} (mean of ${stretches.length})` : name;
    return [`  ${label}`, figure(sum / stretches.length), figure(paper?.phases?.[name])];
  });
  const table = alignFigures([
    [[operation, remark].join(' ').trim(), 'Cycles', paper ? "Paper's" : ''],
    ...rows,
    ['  total', figure(result.cycles), figure(paper?.total)],
  ]);
  const { passes, attempts, loadCycles } = result;
  const counts = Object.entries({ Passes: passes, Attempts: attempts, 'Words loaded': loadCycles })
    .filter(([, count]) => count !== undefined)
    .map(([name, count]) => `${name}: ${figure(count)}.`);
  return [...table, ...(paper?.note ? [paper.note] : []), counts.join(' '), ''].join('\n');
}
