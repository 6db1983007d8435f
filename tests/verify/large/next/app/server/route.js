import library from '../../entries.js';
import { run } from '../../suite.js';

export const runtime = 'nodejs';
export const GET = async () => Response.json(await run(library));
