/* The phases of key generation follow each other, and so share their memory. Secret: all of it. */
#pragma once

#include "goppa/control_bits.h"
#include "goppa/echelon.h"

typedef union {
  u32x4 random_words[GOPPA_Q / 4];
  echelon matrix;
  control_bits_state control_bits;
} keygen_scratch;
