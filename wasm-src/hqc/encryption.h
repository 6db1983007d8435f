/* HQC's inner encryption, which resists only passive attacks. */
#pragma once

#include "hqc/params.h"
#include "hqc/reed_solomon.h"

/* s = x + h y, for the sparse and secret x and y. */
typedef struct {
  ring h;
  ring s;
} hqc_public_key;

/* Only the first HQC_CODE_BYTES of v count. */
typedef struct {
  ring u;
  ring v;
} hqc_cipher_text;

/* h is sent as its seed. */
INTERNAL void hqc_expand_h(ring *h, const uint8_t seed[HQC_SEED_BYTES]);

/* Makes y and key->s. Requires: key->h is set. */
INTERNAL void hqc_make_key(hqc_public_key *key, uint32_t y[HQC_KEY_WEIGHT],
                           const uint8_t seed[HQC_SEED_BYTES]);

/* u = r1 + h r2, and v = s r2 + e + the message's codeword, with sparse r1, r2 and e from the seed. */
INTERNAL void hqc_encrypt(hqc_cipher_text *sent, const hqc_public_key *key,
                          const uint8_t message[HQC_MESSAGE_BYTES], const uint8_t seed[HQC_SEED_BYTES],
                          const reed_solomon *code);

/* Decodes v + u y, which is the codeword with the noise x r2 + y r1 + e. It overwrites v. */
INTERNAL void hqc_decrypt(uint8_t message[HQC_MESSAGE_BYTES], hqc_cipher_text *received,
                          const uint32_t y[HQC_KEY_WEIGHT], const reed_solomon *code);
