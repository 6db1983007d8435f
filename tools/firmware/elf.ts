// Links a program for a chip, and reads what an emulator needs from the 32-bit ELF file.
import { readFileSync } from 'node:fs';
import { execute } from '../execute.ts';
import { inScratch } from '../scratch.ts';

export interface Program {
  file: Buffer;
  /** What is programmed into flash from address 0 on: code, constants, and the first values of variables. */
  flash: Uint8Array;
  /** The bytes of SRAM that variables take. */
  staticRam: number;
  symbols: Map<string, { address: number; size: number }>;
}

const [SHT_SYMTAB, PT_LOAD, SHF_WRITE] = [2, 1, 1];

export function readElf(file: Buffer): Program {
  const word = (at: number): number => file.readUInt32LE(at);
  const entries = (start: number, count: number, size: number): number[] =>
    Array.from({ length: count }, (_, i) => start + i * size);
  const segments = entries(word(28), file.readUInt16LE(44), 32).filter(
    (at) => word(at) === PT_LOAD && word(at + 16) > 0,
  );
  const sections = entries(word(32), file.readUInt16LE(48), 40);

  const flash = new Uint8Array(Math.max(...segments.map((at) => word(at + 12) + word(at + 16))));
  for (const at of segments) file.copy(flash, word(at + 12), word(at + 4), word(at + 4) + word(at + 16));

  const symbols: Program['symbols'] = new Map();
  for (const table of sections.filter((at) => word(at + 4) === SHT_SYMTAB)) {
    const names = word(word(32) + 40 * word(table + 24) + 16);
    for (const at of entries(word(table + 16), word(table + 20) / 16, 16)) {
      const name = file.toString('latin1', names + word(at), file.indexOf(0, names + word(at)));
      symbols.set(name, { address: word(at + 4), size: word(at + 8) });
    }
  }
  const writable = sections.filter((at) => word(at + 8) & SHF_WRITE);
  return { file, flash, symbols, staticRam: writable.reduce((sum, at) => sum + word(at + 20), 0) };
}

/** Runs a compiler or linker whose arguments lack only the output. */
export async function link(program: string, args: string[]): Promise<Program> {
  return inScratch(async (folder) => {
    await execute(program, [...args, '-o', `${folder}/program.elf`]);
    return readElf(readFileSync(`${folder}/program.elf`));
  });
}
