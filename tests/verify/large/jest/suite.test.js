import { readFileSync } from 'node:fs';
import { expect, jest, test } from '@jest/globals';
import library from './entries.js';
import { run } from './suite.js';

test('a call that fake timers stall holds up no later one', () => {
  jest.useFakeTimers();
  library.hqc1v51.keygenAsync();
  jest.useRealTimers();
  return expect(library.hqc1v51.keygenAsync()).resolves.toHaveProperty('publicKey.length', 2241);
}, 60_000);

test('the suite', async () => {
  expect(await run(library)).toEqual(JSON.parse(readFileSync('expected.json', 'utf8')));
}, 600_000);
