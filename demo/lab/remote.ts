import { connect } from '../shell/calls.ts';
import type { Handlers } from './worker.ts';

export const worker = connect<Handlers>('lab/worker.js');
