import { answer } from '../shell/calls.ts';
import * as files from './file-work.ts';
import * as kems from './kem-work.ts';

const handlers = { ...files, ...kems };
export type Handlers = typeof handlers;
answer(handlers);
