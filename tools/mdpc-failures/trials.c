/* Decodes random errors with the KEMs' own decoder, and stops each trial once its syndrome is zero.
 * Usage: trials FIRST COUNT SPAN. Writes a byte for each trial: the passes that it took, or 0 if it failed.
 * Trial i samples a key and errors from SHAKE256 of i. The key's positions are below SPAN, which is r for
 * real keys; a smaller one makes keys that fail often, for tests. */
#include <stdio.h>
#include <stdlib.h>

#include "mdpc/paper/decode.h"

static int run_trial(uint64_t index, uint32_t span) {
  struct {
    uint8_t h[2][4 * MDPC_D];
    uint8_t errors[4 * MDPC_T];
  } random;
  shake256 stream;
  shake256_start(&stream);
  shake256_absorb(&stream, &index, sizeof index);
  shake256_finish(&stream);
  shake256_squeeze(&stream, &random, sizeof random);

  mdpc_code code;
  mdpc_word errors;
  mdpc_decoding decoding = {0};
  for (size_t b = 0; b < 2; b++) mdpc_sample(code.h[b], MDPC_D, span, random.h[b]);
  mdpc_prepare_code(&code);
  mdpc_sample_errors(&errors, random.errors);
  mdpc_add_syndrome(&decoding.syndrome, &errors, &code);

  int passes = 0;
  for (; passes < DECODER_PASSES && ring_weight(&decoding.syndrome) > 0; passes++)
    decode_pass(&decoding, &code);
  return decode_succeeded(&decoding) & mdpc_words_equal(&decoding.errors, &errors) ? passes : 0;
}

int main(int argc, char **argv) {
  if (argc != 4) return EXIT_FAILURE;
  const uint64_t first = strtoull(argv[1], NULL, 10);
  const uint64_t count = strtoull(argv[2], NULL, 10);
  const uint32_t span = strtoul(argv[3], NULL, 10);
  spectrum_setup();
  for (uint64_t i = 0; i < count; i++) {
    if (putchar(run_trial(first + i, span)) == EOF) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
