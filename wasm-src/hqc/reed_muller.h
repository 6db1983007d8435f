/* The inner code: RM(1, 7), repeated. Secret: all data. */
#pragma once

#include "hqc/params.h"

/* Adds each symbol's block to `word`. */
INTERNAL void reed_muller_add(ring *word, const uint8_t symbols[HQC_SYMBOLS]);

/* Finds the nearest symbol to each block. Among equals, it takes the one whose low seven bits are least. */
INTERNAL void reed_muller_decode(uint8_t symbols[HQC_SYMBOLS], const ring *word);
