#include "hqc/encryption.h"

#include "common/shake256.h"
#include "hqc/key_sampler.h"
#include "hqc/reed_muller.h"

static void expand(void *output, size_t n, const uint8_t seed[HQC_SEED_BYTES]) {
  shake256 stream;
  shake256_stream(&stream, seed, HQC_SEED_BYTES);
  shake256_squeeze(&stream, output, n);
}

void hqc_expand_h(ring *h, const uint8_t seed[HQC_SEED_BYTES]) {
  expand(h, sizeof *h, seed);
  ring_trim(h);
}

void hqc_make_key(hqc_public_key *key, uint32_t y[HQC_KEY_WEIGHT], const uint8_t seed[HQC_SEED_BYTES]) {
  uint8_t random[3 * HQC_KEY_CANDIDATES];
  uint32_t y_and_x[2][HQC_KEY_WEIGHT];
  expand(random, sizeof random, seed);
  hqc_sample_key(y_and_x, random);
  copy_bytes(y, y_and_x[0], sizeof y_and_x[0]);
  ring_from_positions(&key->s, y_and_x[1], HQC_KEY_WEIGHT, 0);
  ring_add_sparse_product(&key->s, &key->h, y, HQC_KEY_WEIGHT);
}

void hqc_encrypt(hqc_cipher_text *sent, const hqc_public_key *key, const uint8_t message[HQC_MESSAGE_BYTES],
                 const uint8_t seed[HQC_SEED_BYTES], const reed_solomon *code) {
  enum { R2, E, R1, ELEMENTS };
  uint32_t noise[ELEMENTS][HQC_NOISE_WEIGHT];
  expand(noise, sizeof noise, seed);
  for (size_t i = 0; i < ELEMENTS; i++) ring_sample(noise[i], HQC_NOISE_WEIGHT, RING_BITS);

  ring_from_positions(&sent->u, noise[R1], HQC_NOISE_WEIGHT, 0);
  ring_add_sparse_product(&sent->u, &key->h, noise[R2], HQC_NOISE_WEIGHT);
  ring_from_positions(&sent->v, noise[E], HQC_NOISE_WEIGHT, 0);
  ring_add_sparse_product(&sent->v, &key->s, noise[R2], HQC_NOISE_WEIGHT);

  uint8_t symbols[HQC_SYMBOLS];
  reed_solomon_encode(symbols, message, code);
  reed_muller_add(&sent->v, symbols);
}

void hqc_decrypt(uint8_t message[HQC_MESSAGE_BYTES], hqc_cipher_text *received,
                 const uint32_t y[HQC_KEY_WEIGHT], const reed_solomon *code) {
  uint8_t symbols[HQC_SYMBOLS];
  ring_add_sparse_product(&received->v, &received->u, y, HQC_KEY_WEIGHT);
  reed_muller_decode(symbols, &received->v);
  reed_solomon_decode(message, symbols, code);
}
