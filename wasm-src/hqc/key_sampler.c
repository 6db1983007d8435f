#include "hqc/key_sampler.h"

enum {
  VECTORS = DIV_UP(HQC_KEY_WEIGHT, 8),
  UNBIASED_BELOW = (1 << 24) / RING_BITS * RING_BITS,
};

/* Barrett's method, since the time of a division can depend on its operands. */
INLINE uint32_t reduce(uint32_t value) {
  const uint32_t rest = value - RING_BITS * (uint32_t)(value * ((1ULL << 32) / RING_BITS) >> 32);
  return rest - (RING_BITS & ~mask_less(rest, RING_BITS));
}

/* Writes a position to slot `slot`, if there is one. Returns whether an earlier slot has it already. */
INLINE mask32 offer(u16x8 slots[VECTORS], uint32_t slot, uint32_t position) {
  const i16x8 first = (i16x8){0, 1, 2, 3, 4, 5, 6, 7} - (int16_t)slot;
  vec128 repeats = VEC128_ZERO;
  UNROLL for (size_t v = 0; v < VECTORS; v++) {
    const vec128 is_slot = vec128_barrier((vec128)(first == (int16_t)(0 - 8 * v)));
    repeats |= (vec128)(slots[v] == u16x8_splat(position)) & ~is_slot;
    slots[v] = (u16x8)vec128_select(is_slot, (vec128)u16x8_splat(position), (vec128)slots[v]);
  }
  return ~vec128_is_zero(vec128_barrier(repeats));
}

/* Every candidate goes into the next slot. Dropping it leaves that slot to be overwritten. */
KERNEL void hqc_sample_key(uint32_t positions[2][HQC_KEY_WEIGHT], const uint8_t random[3 * HQC_KEY_CANDIDATES]) {
  u16x8 slots[2][VECTORS];
  for (size_t v = 0; v < VECTORS; v++) slots[0][v] = slots[1][v] = u16x8_splat(RING_BITS);

  uint32_t kept = 0;
  for (size_t i = 0; i < HQC_KEY_CANDIDATES; i++, random += 3) {
    const uint32_t value = random[0] | (uint32_t)random[1] << 8 | (uint32_t)random[2] << 16;
    const uint32_t position = reduce(value);
    const mask32 repeats = mask_select(mask_less(kept, HQC_KEY_WEIGHT), offer(slots[0], kept, position),
                                       offer(slots[1], kept - HQC_KEY_WEIGHT, position));
    kept += mask_less(value, UNBIASED_BELOW) & ~repeats & 1;
  }
  for (size_t b = 0; b < 2; b++) {
    for (size_t i = 0; i < HQC_KEY_WEIGHT; i++) positions[b][i] = slots[b][i / 8][i % 8];
  }
}
