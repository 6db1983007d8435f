/* The change between powers of x and the basis of the transform, in place.
 *
 * Afterwards, bit i is the coefficient of s_12^(i / 4096), times each s_j for which j < 12 is a bit of i. */
#pragma once

#include "common/spectrum.h"

enum {
  GROUP_VECTORS = 32, /* the 4,096 bits that go with one power of s_12 */
  PIECE_VECTORS = ROUND_UP(DIV_UP(FFT_PIECE_BYTES, 16), 4),
  PRODUCT_VECTORS = ROUND_UP(DIV_UP(FFT_PRODUCT_BITS, 128), 4),
};

/* These take PIECE_VECTORS and PRODUCT_VECTORS. Requires: zeros follow, to the end of the last group. */
void fft_to_basis(vec128 *piece);
void fft_from_basis(vec128 *product);
