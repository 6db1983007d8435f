/* The constant-time bit-flipping decoder of the papers' codes. It flips in parallel, at a threshold that
 * follows the syndrome's weight, and undoes a flip more readily than it makes one. The build gives
 * DECODER_SLOPE and DECODER_OFFSET in units of 2^-16, DECODER_FLOOR, DECODER_BONUS and DECODER_PASSES. */
#pragma once

#include "mdpc/code.h"

/* Changes nothing once the syndrome is zero. */
void decode_pass(mdpc_decoding *decoding, const mdpc_code *code);

/* Whether the estimate explains the syndrome, and has weight MDPC_T. */
mask32 decode_succeeded(const mdpc_decoding *decoding);

/* Runs all passes, and gives decode_succeeded. */
mask32 decode(mdpc_decoding *decoding, const mdpc_code *code);
