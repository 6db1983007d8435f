/* The outer code: Reed-Solomon over AES's field, with the roots 3^1, 3^2 and so on. A codeword is its check
 * symbols and then the message. Secret: all data. */
#pragma once

#include "hqc/params.h"

void reed_solomon_setup(void);

void reed_solomon_encode(uint8_t symbols[HQC_SYMBOLS], const uint8_t message[HQC_MESSAGE_BYTES]);

/* Corrects half as many symbols as there are checks. With more errors the result is junk. */
void reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES], const uint8_t symbols[HQC_SYMBOLS]);
