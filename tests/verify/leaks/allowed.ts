// All that may depend on a secret and be seen from outside one of our modules.

const ALLOWED = [
  {
    exports: ['keygen', 'draw', 'textbook_draw'],
    kind: 'result',
    reason:
      'Whether an attempt failed. It is then thrown away whole, so it says nothing of the one that is kept',
  },
  {
    exports: ['textbook_decrypt'],
    kind: 'result',
    reason:
      'Whether the ciphertext decodes. A bare trapdoor tells that, and the KEM around it exists to hide it',
  },
  {
    modules: /^goppa/,
    exports: ['textbook_decrypt'],
    reason: "Patterson's decoder, as in the papers, is variable-time",
  },
  {
    modules: /^goppaNiederreiter/,
    exports: ['textbook_draw'],
    reason: "The paper's constant-weight encoder is variable-time",
  },
];

/** Whether an export of a module may have a leak of this kind or, without one, of every kind. */
export const mayLeak = (module, name, leak) =>
  ALLOWED.some(
    ({ modules = /./, exports, kind = leak }) =>
      modules.test(module) && exports.includes(name) && kind === leak,
  );
