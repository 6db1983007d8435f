#include "common/ring.h"

KERNEL void ring_sample(uint32_t *words, size_t count, uint32_t range) {
  u32x4 taken[RING_MAX_POSITIONS / 4];
  for (size_t v = 0; v < DIV_UP(count, 4); v++) taken[v] = u32x4_splat(UINT32_MAX);
  for (uint32_t i = count; i-- > 0;) {
    const uint32_t draw = i + (uint32_t)((uint64_t)words[i] * (range - i) >> 32);
    vec128 repeats = VEC128_ZERO;
    for (size_t v = i / 4; v < DIV_UP(count, 4); v++) repeats |= (vec128)(taken[v] == u32x4_splat(draw));
    words[i] = mask_select(vec128_is_zero(vec128_barrier(repeats)), draw, i);
    copy_bytes((uint8_t *)taken + 4 * (size_t)i, &words[i], 4);
  }
}
