// npx tsx tools/fft/main.ts: rewrites the constants of the additive FFT.
import { writeFileSync } from 'node:fs';
import { TABLES_FILE, tables } from './tables.ts';

writeFileSync(TABLES_FILE, tables());
