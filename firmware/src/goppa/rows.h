/* The product of a secret vector and a matrix that is too large for RAM. Every row is read, in order. */
#pragma once

#include "memory.h"

enum { WIDEST_ROW = 256, ROW_STEP = 16 };

/* Adds the first of two adjacent rows to `sum` if bit 0 of `choices` is set, and the second if bit 1 is.
 * It runs on to a multiple of ROW_STEP bytes, so all three need that much room. */
#ifdef __AVR__
void codekem_add_two_rows(uint8_t *sum, const uint8_t *rows, size_t width, uint8_t choices);
#else
static void codekem_add_two_rows(uint8_t *sum, const uint8_t *rows, size_t width, uint8_t choices) {
  const mask8 first = ~mask8_zero(choices & 1);
  const mask8 second = ~mask8_zero(choices & 2);
  for (size_t i = 0; i < ROUND_UP(width, ROW_STEP); i++)
    sum[i] ^= (rows[i] & first) ^ (rows[width + i] & second);
}
#endif

/* Adds the rows whose bits are set in `choices`. Requires: any bit past the last row is clear. */
static int add_rows(uint8_t *sum, const uint8_t *choices, const codekem_memory *memory, uint32_t offset,
                    size_t rows, size_t width, uint8_t buffer[2 * WIDEST_ROW]) {
  uint8_t byte = 0;
  for (size_t row = 0; row < rows; row += 2, offset += 2 * width) {
    TRY(read_memory(memory, offset, buffer, row + 1 < rows ? 2 * width : width));
    byte = row % 8 == 0 ? *choices++ : byte >> 2;
    codekem_add_two_rows(sum, buffer, width, byte);
  }
  return CODEKEM_OK;
}
