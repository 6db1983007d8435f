import type { Command } from '../command.ts';

export const image: Command = {
  name: 'image',
  summary: "Write a Goppa key as the AVR firmware's memory image",
  options: { output: { short: 'o', value: 'OUT', help: 'The new file to write', isRequired: true } },
  operand: {
    value: 'KEY',
    help: 'The raw bytes of a goppaMcEliece2048 or goppaNiederreiter2048 key, public or secret',
    isRequired: true,
  },

  // Loaded late, so that the other commands do not pay for the Goppa modules.
  run: async (args) => (await import('../image/run.ts')).runImage(args),
};
