/* Loads and stores that happen where they are written, for kernels with more values than registers.
 *
 * V8 starts each load as early as the store before it allows, computes each value as late as it can, and
 * spills what does not fit between. So these kernels load an operand at its first use, and store a result at
 * once. */
#pragma once

#include "common/vec128.h"

INLINE vec128 load_now(const vec128 *from) {
  return *(const volatile vec128 *)from;
}

INLINE void store_now(vec128 *to, vec128 x) {
  *(volatile vec128 *)to = x;
}

/* Makes the engine finish x here, which frees the registers of its operands. */
INLINE void compute_now(vec128 x) {
  vec128 unused;
  store_now(&unused, x);
}
