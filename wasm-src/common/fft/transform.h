/* Between a polynomial over GF(2) and its values in GF(2^16). */
#pragma once

#include "common/spectrum.h"

enum { FFT_VECTORS = 16 * FFT_BLOCKS };

void fft_setup(void);

/* Requires: size <= FFT_PIECE_BYTES. The values may overwrite the bytes. */
void fft_evaluate(fft_block values[FFT_BLOCKS], const void *bytes, size_t size);

/* Overwrites the values. Requires: they are those of a polynomial of FFT_PRODUCT_BITS at most. */
void fft_interpolate(vec128 f[FFT_VECTORS], fft_block values[FFT_BLOCKS]);
