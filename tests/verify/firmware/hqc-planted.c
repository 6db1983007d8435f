/* hqc1v51 with the classic fault: it branches on whether the ciphertext was rejected. */
#define INTERNAL static
#include "common/mask.h"

#define mask_copy(mask, to, from, n) \
  if (mask) copy_bytes(to, from, n)

#include "../../../firmware/src/hqc1v51.c" /* NOLINT(bugprone-suspicious-include) */
