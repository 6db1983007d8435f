/* HQC's decoders and key sampler as exports. Known answers hardly reach their rare paths. */
#include "common/kem.h"
#include "hqc/key_sampler.h"
#include "hqc/reed_muller.h"
#include "hqc/reed_solomon.h"

static uint8_t message[HQC_MESSAGE_BYTES];
static uint8_t symbols[HQC_SYMBOLS];
static ring word;
static uint8_t candidates[3 * HQC_KEY_CANDIDATES];
static uint32_t positions[2][HQC_KEY_WEIGHT];

KEM_BUFFER(message, message, sizeof message)
KEM_BUFFER(symbols, symbols, sizeof symbols)
KEM_BUFFER(word, &word, HQC_CODE_BYTES)
KEM_BUFFER(candidates, candidates, sizeof candidates)
KEM_BUFFER(positions, positions, sizeof positions)

EXPORT("encode_outer") void encode_outer(void) {
  reed_solomon_encode(symbols, message);
}

EXPORT("decode_outer") void decode_outer(void) {
  reed_solomon_decode(message, symbols);
}

EXPORT("add_inner") void add_inner(void) {
  reed_muller_add(&word, symbols);
}

EXPORT("decode_inner") void decode_inner(void) {
  reed_muller_decode(symbols, &word);
}

EXPORT("sample_key") void sample_key(void) {
  hqc_sample_key(positions, candidates);
}
