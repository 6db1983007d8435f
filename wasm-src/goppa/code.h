/* A secret Goppa code: its polynomial, its support, and its parity-check matrix. Secret: all data. */
#pragma once

#include "goppa/gf.h"

typedef struct {
  /* The permutation pi. Position j of the code belongs to pi[j] with its m bits reversed. */
  u32x4 order[GOPPA_Q / 4];
  /* The Goppa polynomial, without its leading 1. */
  gf g[GOPPA_T];
} goppa_code;

/* Sets order[j] to where the j-th smallest of q random words is, and destroys them. Returns whether all
 * differ. */
mask32 goppa_shuffle(u32x4 order[GOPPA_Q / 4], u32x4 words[GOPPA_Q / 4]);

/* Writes 128 columns of the parity-check matrix, from column `first`, which is public. Row i * m + b holds
 * bit b of a^i / g(a). Columns n and up are zero. */
void goppa_code_columns(vec128 rows[GOPPA_ROWS], const goppa_code *code, size_t first);
