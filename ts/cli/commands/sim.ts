import type { Command } from '../command.ts';

export const sim: Command = {
  name: 'sim',
  summary: 'Simulate an FPGA core, and check it against the software',
  options: {
    operation: {
      value: 'NAME',
      help: "One of the core's operations (default: all, each on the last one's output)",
    },
    size: { value: 'SIZE', help: 'full or toy (default: full)' },
    seed: { value: 'N', help: 'Decides the keys, message and errors (default: 1)' },
    trace: { value: 'FILE', help: 'Write the waveform to this new file, as FST' },
    from: { value: 'CYCLE', help: "The waveform's first cycle (default: 0)" },
    to: { value: 'CYCLE', help: "The waveform's last cycle (default: the operation's)" },
    signals: { value: 'LIST', help: "The waveform's signals (default: all but memories)" },
  },
  operand: { value: 'CORE', help: 'Without it, the cores are listed' },

  // Loaded late, so that the other commands do not pay for the simulator.
  run: async (args) => (await import('../sim/run.ts')).runSim(args),
};
