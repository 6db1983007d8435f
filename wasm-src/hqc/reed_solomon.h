/* The outer code: Reed-Solomon over AES's field, with the roots 3^1, 3^2 and so on. A codeword is its check
 * symbols and then the message. Secret: all data but the code's constants. */
#pragma once

#include "hqc/lanes.h"
#include "hqc/params.h"

enum {
  CHECKS = HQC_SYMBOLS - HQC_MESSAGE_BYTES,
  CHECK_VECTORS = DIV_UP(CHECKS, U8_LANES),
  MESSAGE_VECTORS = DIV_UP(HQC_MESSAGE_BYTES, U8_LANES),
};

typedef struct {
  u8xn roots[CHECK_VECTORS];            /* the last first, so that syndromes come in reverse */
  u8xn generator[CHECK_VECTORS];        /* without its leading 1 */
  u8xn message_points[MESSAGE_VECTORS]; /* where the locator is zero if a message symbol is wrong */
} reed_solomon;

INTERNAL void reed_solomon_setup(reed_solomon *code);

INTERNAL void reed_solomon_encode(uint8_t symbols[HQC_SYMBOLS], const uint8_t message[HQC_MESSAGE_BYTES],
                                  const reed_solomon *code);

/* Corrects half as many symbols as there are checks. With more errors the result is junk. */
INTERNAL void reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES], const uint8_t symbols[HQC_SYMBOLS],
                                  const reed_solomon *code);
