// The AVR's example, from reset, with a serial flash and a server on its serial port.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { AVRUSART, avrInstruction, usart0Config } from 'avr8js';
import { expect, onTestFinished, test } from 'vitest';
import { execute } from '../../../tools/execute.ts';
import { attachSpiFlash, build, CLOCK_HZ, powerOn, SRAM_START } from '../../../tools/firmware/avr/board.ts';
import { link, readElf } from '../../../tools/firmware/elf.ts';
import { LANGUAGE_FLAGS, sourcesOf } from '../../../tools/firmware/targets.ts';
import { goppaMcEliece2048 as kem } from '../../../ts/api/goppa/index.ts';
import { imageOf } from '../../../ts/cli/image/secret-image.ts';
import { seedFor } from '../../support/bytes.ts';

const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'example'));
const image = imageOf(kem, secretKey);
const EXAMPLE = 'firmware/examples/avr';
const sources = [`${EXAMPLE}/main.c`, `${EXAMPLE}/spi_flash.c`, ...sourcesOf(kem.name)];

const builds = {
  'clang, beside the other set': () =>
    build([...sources, 'firmware/targets/avr/startup.S', 'firmware/src/goppaNiederreiter2048.c'], {
      flags: ['-Wl,--undefined=codekem_goppaNiederreiter2048_decapsulate'],
    }),
  "GCC, with avr-libc's start and linker script": () =>
    link('avr-gcc', ['-mmcu=atmega1284p', '-Os', ...LANGUAGE_FLAGS, ...sources]),
  async CMake() {
    const folder = mkdtempSync(`${tmpdir()}/codekem-`);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await execute('cmake', ['-S', EXAMPLE, '-B', folder]);
    await execute('cmake', ['--build', folder]);
    return readElf(readFileSync(`${folder}/token`));
  },
};

test.each(Object.keys(builds))('answers a challenge with its secret, built by %s', async (way) => {
  const cpu = powerOn(await builds[way]());
  cpu.data.fill(0xa5, 0, 32).fill(0xa5, SRAM_START);
  attachSpiFlash(cpu, image);

  const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
  const port = new AVRUSART(cpu, usart0Config, CLOCK_HZ);
  const answer = [];
  port.onByteTransmit = (byte) => answer.push(byte);
  for (let sent = 0; answer.length < 32 && cpu.cycles < 3 * CLOCK_HZ; cpu.tick()) {
    if (sent < cipherText.length && port.writeByte(cipherText[sent]) === true) sent++;
    avrInstruction(cpu);
  }
  expect(Uint8Array.from(answer)).toEqual(sharedSecret);
  expect(port.baudRate).toBeCloseTo(38_400, -3);
});
