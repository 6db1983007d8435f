/* Keys stay behind the caller's read callback. A function that reads returns CODEKEM_OK or an error. */
#pragma once

#include "codekem/common.h"
#include "mask8.h"

/* Leaves the calling function if a step fails. */
#define TRY(step)                              \
  do {                                         \
    const int failure = (step);                \
    if (failure != CODEKEM_OK) return failure; \
  } while (0)

enum { ENDING_BYTES = 32 };

static int read_memory(const codekem_memory *memory, uint32_t offset, void *bytes, size_t n) {
  return memory->read(memory->context, offset, bytes, n) == 0 ? CODEKEM_OK : CODEKEM_ERR_READ;
}

/* Reads the bytes before `end`, and returns `refusal` if they are all zeros, as in a wiped key, or all ones,
 * as in erased flash. No key ends so. Looking at the end also finds a key that was written only in part. */
static int read_ending(uint8_t ending[ENDING_BYTES], const codekem_memory *memory, uint32_t end,
                       int refusal) {
  TRY(read_memory(memory, end - ENDING_BYTES, ending, ENDING_BYTES));
  uint8_t any = 0;
  uint8_t all = 0xff;
  for (size_t i = 0; i < ENDING_BYTES; i++) {
    any |= ending[i];
    all &= ending[i];
  }
  return mask8_zero(any) | mask8_zero(~all) ? refusal : CODEKEM_OK;
}
