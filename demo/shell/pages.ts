/** The site's pages. Each has a folder of its name, with a `main.tsx` and a `worker.ts`. */
export const PAGES = [
  {
    name: 'encrypt',
    file: 'index.html',
    title: 'Encrypt',
    summary: 'How errors can hide a message, with real keys, ciphertexts and files.',
  },
  {
    name: 'lab',
    file: 'lab.html',
    title: 'Decoder lab',
    summary: 'Watch a bit-flipping decoder find errors, and measure how often it fails.',
  },
  {
    name: 'hardware',
    file: 'hardware.html',
    title: 'Hardware',
    summary: 'Step through FPGA designs for code-based encryption, one clock cycle at a time.',
  },
] as const;

export type PageName = (typeof PAGES)[number]['name'];
