// npx tsx bench/profile.ts [KEM] [node | chromium | firefox]... [OPERATION]...: where the time goes, by function.
import { findKem } from '../tools/wasm/kems.ts';
import { ENGINES, profileIn } from './engines.ts';
import { OPERATIONS } from './operations.ts';

const args = process.argv.slice(2);
const engines = ENGINES.filter((engine) => args.includes(engine));
const operations = OPERATIONS.filter((operation) => args.includes(operation));
const names = args.filter((arg) => ![...ENGINES, ...OPERATIONS].some((word) => word === arg));

for (const kem of (names.length > 0 ? names : ['mceliece348864f']).map(findKem)) {
  for (const engine of engines.length > 0 ? engines : (['node'] as const)) {
    for (const operation of operations.length > 0 ? operations : OPERATIONS) {
      const samples = await profileIn(engine, kem, operation);
      if (samples.length === 0) throw new Error(`The profiler of ${engine} took no samples`);
      const counts = new Map<string, number>();
      for (const name of samples) counts.set(name, (counts.get(name) ?? 0) + 1);
      const shares = [...counts]
        .filter(([, count]) => count > samples.length / 100)
        .sort((a, b) => b[1] - a[1])
        .map(([name, count]) => `${name || '(anonymous)'} ${Math.round((100 * count) / samples.length)}%`);
      console.log(`${kem.name} ${operation} in ${engine}:\n  ${shares.join(', ')}`);
    }
  }
}
