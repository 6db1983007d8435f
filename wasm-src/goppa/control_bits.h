/* Sets the switches of a Beneš network, in the one way that Classic McEliece specifies. Secret: all data. */
#pragma once

#include "goppa/benes.h"

typedef struct {
  benes_network network;
  /* Each array has a word for every position. */
  u32x4 permutation[GOPPA_Q / 4];
  u32x4 inverse[GOPPA_Q / 4];
  u32x4 jump[GOPPA_Q / 4];
  u32x4 lowest[GOPPA_Q / 4];
  u32x4 moved[2][GOPPA_Q / 4];
} control_bits_state;

/* Call it with depth 0, 1, ..., m - 1. Each call sets two layers of the network of pi in `state`. The last
 * sets the middle one, and copies the network to `bytes`. */
void control_bits_step(void *bytes, control_bits_state *state, const u32x4 pi[GOPPA_Q / 4], unsigned depth);
