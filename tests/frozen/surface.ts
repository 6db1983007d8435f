// The names that the built package shows at run time, in groups.

import { fixture, SEED } from '../age/support.ts';
import { succeeded, workspace } from '../cli/support.ts';
import { entryPoints } from '../package/entries.ts';

/** An object's own and inherited members. */
function membersOf(object) {
  if (object === null || object === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => name !== 'constructor');
  return [...new Set([...own, ...membersOf(Object.getPrototypeOf(object))])].sort();
}

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

export async function exportedValues() {
  const entries = entryPoints.map(async (entry) => [entry, Object.keys(await import(entry)).sort()]);
  return Object.fromEntries(await Promise.all(entries));
}

/** The members of one object of each kind. */
export async function returnedObjects() {
  const [main, age, mdpc, goppa, hw] = await Promise.all(
    ['', '/age', '/mdpc', '/goppa', '/hw'].map((path) => import(`codekem${path}`)),
  );
  const objects = {};
  const families = [
    main.mceliece348864f,
    main.hqc1v51,
    mdpc.bike1v51,
    mdpc.mdpcMcEliece4801,
    mdpc.mdpcNiederreiter4801,
    goppa.goppaMcEliece1024,
    goppa.goppaNiederreiter1024,
  ];
  for (const kem of families) {
    const keys = kem.keygen();
    const { lengths, security, textbook } = kem;
    const parts = {
      '': kem,
      '.lengths': lengths,
      '.security': security,
      '.keygen()': keys,
      '.encapsulate()': kem.encapsulate(keys.publicKey),
      '.loadPublicKey()': kem.loadPublicKey(keys.publicKey),
      '.loadSecretKey()': kem.loadSecretKey(keys.secretKey),
      ...(textbook && { '.textbook': textbook }),
    };
    for (const [path, object] of Object.entries(parts)) objects[kem.name + path] = object;
  }

  const core = await hw.loadCore('mdpc-decoder-parallel', { size: 'toy' });
  const example = core.example('decrypt', 1);
  const trace = await mdpc.traceDecoder();
  const others = {
    'decodeKey()': main.decodeKey(main.encodeKey(main.hqc1v51, SEED)),
    'generateIdentity()': await age.generateIdentity('hqc1v51'),
    'loadIdentity()': await age.loadIdentity(fixture('hqc.key')),
    'loadRecipient()': await age.loadRecipient(fixture('hqc.pub')),
    'measureDecoder()': await mdpc.measureDecoder({ trials: 1 }),
    'traceDecoder()': trace,
    'traceDecoder().passes[]': trace.passes[0],
    'loadCore()': core,
    'loadCore().example()': example,
    'loadCore().run()': core.run('decrypt', example.input),
    'loadCore().start()': core.start('decrypt', example.input),
  };
  return mapValues({ ...objects, ...others }, membersOf);
}

/** Each core's operations. */
export async function cores() {
  const { coreNames, loadCore } = await import('codekem/hw');
  const operations = {};
  for (const name of coreNames) operations[name] = [...(await loadCore(name, { size: 'toy' })).operations];
  return operations;
}

/** Each command's flags, as its help lists them. */
export function commands() {
  const { sh } = workspace();
  const help = (command) => succeeded(sh(`codekem ${command} --help`)).stdout;
  const flagsOf = (text) =>
    Array.from(text.matchAll(/^ +(?:(-\w), )?(--[\w-]+)/gm), ([, short, long]) =>
      short ? [long, `${short} is ${long}`] : [long],
    ).flat();
  const names = Array.from(help('').matchAll(/^ +codekem ([a-z]+)/gm), ([, name]) => name);
  return Object.fromEntries(names.map((name) => [name, flagsOf(help(name))]));
}
