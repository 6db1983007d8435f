/* The exactly uniform sampler of a secret key's two sparse elements. Secret: all data. */
#pragma once

#include "hqc/params.h"

/* The specification reads three bytes at a time until it has enough, dropping a value that would bias the
 * position or that repeats one. How many it drops depends on the secret, so we always look at this many.
 * Under one is dropped on average, and more than 64 with a probability below 2^-300. */
enum { HQC_KEY_CANDIDATES = 2 * HQC_KEY_WEIGHT + 64 };

/* Fills positions[0], and then positions[1] from the candidates that are left. */
INTERNAL void hqc_sample_key(uint32_t positions[2][HQC_KEY_WEIGHT],
                             const uint8_t random[3 * HQC_KEY_CANDIDATES]);
