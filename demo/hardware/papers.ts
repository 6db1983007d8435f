/** The papers whose designs the cores follow, in the gallery's order. */
export const PAPERS = {
  'qc-mdpc': {
    heading: 'QC-MDPC McEliece',
    title: 'Implementing QC-MDPC McEliece Encryption',
    about: 'Short keys that rotate, and a decoder that only counts and flips. The easiest place to start.',
  },
  microeliece: {
    heading: 'MicroEliece',
    title: 'MicroEliece: McEliece for Embedded Devices',
    about: 'The original McEliece scheme, with a Goppa code, on a small and cheap chip.',
  },
  niederreiter: {
    heading: 'Niederreiter',
    title: 'Towards One Cycle per Bit Asymmetric Encryption',
    about: 'The same codes the other way round: the message is the error, and the ciphertext its syndrome.',
  },
  classic: {
    heading: 'Classic McEliece',
    title: 'Complete and Improved FPGA Implementation of Classic McEliece',
    about: 'Gaussian elimination on a systolic array, and the whole KEM from a seed to a shared secret.',
  },
} as const;

export type PaperName = keyof typeof PAPERS;
