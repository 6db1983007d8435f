/* Numbers side by side: as many as fill 128 bits, or one alone if the build defines ONE_LANE, as a processor
 * without vectors prefers. C's operators work on both. Its comparisons would branch on a lone lane, so they
 * are functions here, and give a mask in each lane. */
#pragma once

#include "common/vec128.h"

#define LANES_SELECT(masks, if_set, if_clear) ((if_clear) ^ ((masks) & ((if_set) ^ (if_clear))))

#ifndef ONE_LANE

typedef u8x16 u8xn;
typedef i16x8 i16xn;
enum { U8_LANES = 16, I16_LANES = 8 };

#define LANE(x, i) (x)[i]
#define I16XN_INDICES ((i16xn){0, 1, 2, 3, 4, 5, 6, 7})
/* For a loop over vectors that would be too long over lone lanes. */
#define UNROLL_VECTORS UNROLL

INLINE u8xn u8xn_top_bits(u8xn x) {
  return (u8xn)vec128_barrier((vec128)((i8x16)x < 0));
}

INLINE u8xn u8xn_is_zero(u8xn x) {
  return (u8xn)vec128_barrier((vec128)(x == 0));
}

INLINE uint8_t u8xn_xor_all(u8xn x) {
  return __builtin_reduce_xor(x);
}

INLINE i16xn i16xn_less(i16xn a, i16xn b) {
  return (i16xn)vec128_barrier((vec128)(a < b));
}

INLINE i16xn i16xn_equal(i16xn a, i16xn b) {
  return (i16xn)vec128_barrier((vec128)(a == b));
}

INLINE mask32 i16xn_any(i16xn masks) {
  return ~vec128_is_zero(vec128_barrier((vec128)masks));
}

INLINE i16xn i16xn_max(i16xn a, i16xn b) {
  return __builtin_elementwise_max(a, b);
}

INLINE i16xn i16xn_abs(i16xn x) {
  return __builtin_elementwise_abs(x);
}

#else

typedef uint8_t u8xn;
typedef int32_t i16xn; /* A whole register is faster, and nothing relies on overflow. */
enum { U8_LANES = 1, I16_LANES = 1 };

#define LANE(x, i) (x)
#define I16XN_INDICES 0
#define UNROLL_VECTORS

INLINE u8xn u8xn_top_bits(u8xn x) {
  return (u8xn)mask_from_bit(x >> 7);
}

INLINE u8xn u8xn_is_zero(u8xn x) {
  return (u8xn)mask_zero(x);
}

INLINE uint8_t u8xn_xor_all(u8xn x) {
  return x;
}

/* If the compiler sees the difference, it finds its sign by a conditional instruction. */
INLINE i16xn i16xn_less(i16xn a, i16xn b) {
  return (i16xn)mask_from_bit(barrier32((uint32_t)(a - b)) >> 31);
}

INLINE i16xn i16xn_equal(i16xn a, i16xn b) {
  return (i16xn)mask_equal((uint32_t)a, (uint32_t)b);
}

INLINE mask32 i16xn_any(i16xn masks) {
  return (mask32)masks;
}

INLINE i16xn i16xn_max(i16xn a, i16xn b) {
  return LANES_SELECT(i16xn_less(a, b), b, a);
}

INLINE i16xn i16xn_abs(i16xn x) {
  return i16xn_max(x, -x);
}

#endif

INLINE u8xn u8xn_splat(uint32_t x) {
  return (u8xn){0} + (uint8_t)x;
}

INLINE i16xn i16xn_splat(uint32_t x) {
  return (i16xn){0} + (int16_t)x;
}

INLINE u8xn u8xn_load(const void *from) {
  u8xn x;
  copy_bytes(&x, from, sizeof x);
  return x;
}

INLINE void u8xn_store(void *to, u8xn x) {
  copy_bytes(to, &x, sizeof x);
}
