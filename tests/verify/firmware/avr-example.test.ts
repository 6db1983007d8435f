// The AVR's example, from reset, with a serial flash and a server on its serial port.
import { AVRUSART, avrInstruction, usart0Config } from 'avr8js';
import { expect, test } from 'vitest';
import { attachSpiFlash, build, CLOCK_HZ, powerOn, SRAM_START } from '../../../tools/firmware/avr/board.ts';
import { sourcesOf } from '../../../tools/firmware/targets.ts';
import { goppaMcEliece2048 as kem } from '../../../ts/api/goppa/index.ts';
import { imageOf } from '../../../ts/cli/image/secret-image.ts';
import { seedFor } from '../../support/bytes.ts';

const { publicKey, secretKey } = kem.keygen(seedFor(kem, 'example'));
const image = imageOf(kem, secretKey);
const sources = ['targets/avr/startup.S', 'examples/avr/main.c', 'examples/avr/spi_flash.c'].map(
  (file) => `firmware/${file}`,
);

test.each(['clang', 'gcc'])('answers a challenge with its secret, under %s', async (compiler) => {
  // The other set must be able to join it in one program.
  const other = [
    '-Wl,--undefined=codekem_goppaNiederreiter2048_decapsulate',
    'firmware/src/goppaNiederreiter2048.c',
  ];
  const cpu = powerOn(await build([...sources, ...sourcesOf(kem.name)], { compiler, flags: other }));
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
