// Preloaded into the command. It logs flushes and renames to standard error, and makes the call named by FAIL fail.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename } from 'node:path';

const [failing, code] = (process.env.FAIL ?? '').split(' ');

for (const name of ['fsync', 'fsyncSync', 'renameSync', 'openSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (name === 'openSync' && args[1] !== 'wx') return original(...args);
    if (name === failing) throw Object.assign(new Error(code), { code });
    const path = name.startsWith('fsync') ? fs.readlinkSync(`/proc/self/fd/${args[0]}`) : args[1];
    if (!failing && name !== 'openSync')
      console.error(name.replace('Sync', ''), basename(path).replace(/.*part$/, 'draft'));
    return original(...args);
  };
}
syncBuiltinESMExports();
