// What a file's name on the command line leads to.
import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, sep } from 'node:path';

/** A path in the folder of `path`. Not `join`, which would cancel `..` against a folder that is itself a link. */
export const beside = (path: string, name: string): string => `${dirname(path)}${sep}${name}`;

/** Node turns each byte of an argument that is not UTF-8 into U+FFFD, so different names would become one. */
export function checkNewName(path: string): void {
  if (path.includes('\ufffd'))
    throw new Error('this name is not UTF-8; choose another, or let the shell write it with >');
}

/** The process whose open files a folder lists, as /dev/fd does. */
function ownerOf(folder: string): number | undefined {
  const real = fs.existsSync(folder) ? fs.realpathSync.native(folder) : '';
  const [found, pid = process.pid] = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd$/.exec(real) ?? [];
  return found === undefined ? undefined : Number(pid);
}

export interface Target {
  /** Where the links end. It need not exist. */
  path: string;
  /** If the path stands for an open file: the process that has it open. */
  owner: number | undefined;
}

export function followLinks(path: string): Target {
  // Throws for a loop of links.
  fs.statSync(path, { throwIfNoEntry: false });
  const owner = /^\d+$/.test(basename(path)) ? ownerOf(dirname(path)) : undefined;
  if (owner || !fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return { path, owner };
  const target = fs.readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : beside(path, target));
}

/** Node has descriptors of its own from 3 up: events, and pipes of which it holds both ends. Linux lists them. */
function isNodesOwn(descriptor: number): boolean {
  const describe = (entry: string | number) => {
    const path = `/proc/self/fd/${entry}`;
    const link = fs.lstatSync(path, { throwIfNoEntry: false });
    return { name: link ? fs.readlinkSync(path) : '', access: link?.mode };
  };
  const { name, access } = describe(descriptor);
  if (!name.startsWith('pipe:')) return name.startsWith('anon_inode:');
  return fs
    .readdirSync('/proc/self/fd')
    .map(describe)
    .some((other) => other.name === name && other.access !== access);
}

/** Our descriptor that `path` names, as /dev/stderr and /proc/self/fd/3 do. `-` names the descriptor `standard`. */
export function descriptorOf(path: string, standard: number): number | undefined {
  if (path === '-') return standard;
  const target = followLinks(path);
  if (target.owner !== process.pid) return undefined;
  const descriptor = Number(basename(target.path));
  if (fs.existsSync(target.path) && (descriptor <= 2 || !isNodesOwn(descriptor))) return descriptor;
  throw new Error(`descriptor ${descriptor} was not open when the command started`);
}

/** What `path` leads to, if anything. */
export function statOf(path: string, standard: number): fs.BigIntStats | undefined {
  const descriptor = descriptorOf(path, standard);
  if (descriptor !== undefined) return fs.fstatSync(descriptor, { bigint: true });
  return fs.statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** The same under all of a file's names. */
export const idOf = ({ dev, ino }: fs.BigIntStats): string => `${dev}:${ino}`;

/** Terminals, pipes and /dev/null keep no bytes. */
export function isStored(stats: fs.BigIntStats | fs.Stats | undefined): boolean {
  return stats !== undefined && (stats.isFile() || stats.isBlockDevice());
}
