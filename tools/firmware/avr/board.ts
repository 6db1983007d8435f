// An ATmega1284P in avr8js, the programs for it, and a serial flash to wire to it.
import { AVRSPI, CPU, spiConfig } from 'avr8js';
import { tool } from '../../toolchain/index.ts';
import { link, type Program } from '../elf.ts';
import { clangFlags, LANGUAGE_FLAGS } from '../targets.ts';

export const SRAM_START = 0x100;
export const CLOCK_HZ = 16e6;
const [SRAM_BYTES, FLASH_BYTES] = [16 << 10, 128 << 10];
const TARGET = 'firmware/targets/avr';

export interface Build {
  /** `gcc` is the system's avr-gcc. */
  compiler?: 'clang' | 'gcc';
  sources?: string[];
  flags?: string[];
}

/** Links a program, with memcpy and memset and without what nothing calls. */
export function build(sources: string[], { compiler = 'clang', flags = [] }: Build = {}): Promise<Program> {
  const sizes = ['-Os', '-ffunction-sections', '-fdata-sections', '-Wl,--gc-sections'];
  const args = [
    ...sizes,
    '-nostdlib',
    `-Wl,-T,${TARGET}/link.ld`,
    ...flags,
    ...sources,
    `${TARGET}/memory.S`,
  ];
  if (compiler === 'gcc') return link('avr-gcc', ['-mmcu=atmega1284p', ...LANGUAGE_FLAGS, ...args, '-lgcc']);
  return link(tool('clang'), [...clangFlags('avr'), '-fuse-ld=lld', ...args]);
}

export function powerOn({ flash }: Program): CPU {
  const memory = new Uint8Array(FLASH_BYTES);
  memory.set(flash);
  return new CPU(new Uint16Array(memory.buffer), SRAM_BYTES);
}

/** A 25-series flash on the SPI port, selected by PB4. It knows only READ DATA: 3, and three bytes of address. */
export function attachSpiFlash(cpu: CPU, content: Uint8Array): void {
  const [PORTB, SELECT] = [0x25, 1 << 4];
  let command: number[] = [];
  let address = 0;
  cpu.writeHooks[PORTB] = (value) => {
    if (value & SELECT) command = [];
  };
  new AVRSPI(cpu, spiConfig, CLOCK_HZ).onTransfer = (byte) => {
    if ((cpu.data[PORTB] as number) & SELECT) return 0xff;
    if (command.length === 4) return (command[0] === 3 ? content[address++] : undefined) ?? 0xff;
    command.push(byte);
    address = ((address << 8) | byte) & 0xffffff;
    return 0xff;
  };
}
