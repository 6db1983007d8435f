/* 128-bit vectors. C's operators work on them, and a cast changes only the view. The same code
 * compiles to SIMD128, to scalar WASM and to native code. Bit i is bit i mod 8 of byte i / 8. */
#pragma once

#include "common/mask.h"

typedef uint64_t vec128 __attribute__((vector_size(16), may_alias));
typedef uint32_t u32x4 __attribute__((vector_size(16), may_alias));
typedef uint16_t u16x8 __attribute__((vector_size(16), may_alias));
typedef int16_t i16x8 __attribute__((vector_size(16), may_alias));
typedef uint8_t u8x16 __attribute__((vector_size(16), may_alias));
typedef int8_t i8x16 __attribute__((vector_size(16), may_alias));

#define VEC128_ZERO ((vec128){0, 0})

INLINE vec128 vec128_load(const void *from) {
  vec128 x;
  copy_bytes(&x, from, sizeof x);
  return x;
}

INLINE void vec128_store(void *to, vec128 x) {
  copy_bytes(to, &x, sizeof x);
}

INLINE u16x8 u16x8_splat(uint32_t x) {
  return (u16x8){0} + (uint16_t)x;
}

INLINE u32x4 u32x4_splat(uint32_t x) {
  return (u32x4){0} + x;
}

/* Returns x, but hides its value, as barrier32 does. */
INLINE vec128 vec128_barrier(vec128 x) {
#if defined(__wasm_simd128__)
  __asm__("" : "+r"(x));
#elif defined(__SSE2__)
  __asm__("" : "+x"(x));
#else
  x = (vec128){barrier64(x[0]), barrier64(x[1])};
#endif
  return x;
}

INLINE vec128 vec128_from_mask(mask32 mask) {
  return (vec128)u32x4_splat(mask);
}

/* Chooses bit by bit. */
INLINE vec128 vec128_select(vec128 mask, vec128 if_set, vec128 if_clear) {
  return if_clear ^ (mask & (if_set ^ if_clear));
}

/* Exchanges the bits of a and b where the mask is set. */
INLINE void vec128_swap(vec128 mask, vec128 *a, vec128 *b) {
  const vec128 delta = (*a ^ *b) & mask;
  *a ^= delta;
  *b ^= delta;
}

INLINE uint32_t vec128_weight(vec128 x) {
  return (uint32_t)(__builtin_popcountll(x[0]) + __builtin_popcountll(x[1]));
}

INLINE uint32_t vec128_parity(vec128 x) {
  return (uint32_t)__builtin_popcountll(barrier64(x[0]) ^ x[1]) & 1;
}

INLINE mask32 vec128_is_zero(vec128 x) {
  return mask_zero64(x[0] | x[1]);
}

/* The lowest set bit alone, or zero. */
INLINE vec128 vec128_lowest_bit(vec128 x) {
  const vec128 lowest = x & (0 - x);
  return lowest & ((vec128){~0ULL, 0} | vec128_from_mask(mask_zero64(x[0])));
}

/* Bits 0 to count - 1. Public: count, which may exceed 128. */
INLINE vec128 vec128_first_bits(size_t count) {
  const uint64_t partial = (1ULL << count % 64) - 1;
  if (count < 64) return (vec128){partial, 0};
  return (vec128){~0ULL, count < 128 ? partial : ~0ULL};
}

/* Bit `index` alone. Requires: index < 128. It may be secret. */
INLINE vec128 vec128_one_bit(uint32_t index) {
  const u32x4 word = (u32x4)(u32x4_splat(index >> 5) == (u32x4){0, 1, 2, 3});
  return (vec128)(word & u32x4_splat(1U << (index & 31)));
}

/* The bits whose index has bit `level` clear: 0x55..., 0x33..., 0x0f... Requires: level < 7. */
INLINE vec128 vec128_even_blocks(unsigned level) {
  if (level == 6) return (vec128){~0ULL, 0};
  static const uint64_t blocks[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                     0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
  return (vec128){blocks[level], blocks[level]};
}

/* Cuts a and b into blocks of 2^level bits, and exchanges the odd blocks of a with the even blocks of
 * b. In terms of indices: bit `level` of the index trades places with the choice between a and b. */
INLINE void vec128_exchange(vec128 *a, vec128 *b, unsigned level) {
  const vec128 x = *a;
  const vec128 y = *b;
  if (level == 6) {
    *a = __builtin_shufflevector(x, y, 0, 2);
    *b = __builtin_shufflevector(x, y, 1, 3);
    return;
  }
  const uint64_t distance = 1U << level;
  if (level >= 4) {
    const u16x8 down = (u16x8)vec128_barrier(x >> distance);
    const u16x8 up = (u16x8)vec128_barrier(y << distance);
    *a = (vec128)(level == 5 ? __builtin_shufflevector((u16x8)x, up, 0, 1, 10, 11, 4, 5, 14, 15)
                             : __builtin_shufflevector((u16x8)x, up, 0, 9, 2, 11, 4, 13, 6, 15));
    *b = (vec128)(level == 5 ? __builtin_shufflevector(down, (u16x8)y, 0, 1, 10, 11, 4, 5, 14, 15)
                             : __builtin_shufflevector(down, (u16x8)y, 0, 9, 2, 11, 4, 13, 6, 15));
    return;
  }
  /* Without the barrier, clang finds a bit selection here, which takes the engines three operations. */
  const vec128 delta = vec128_barrier(((x >> distance) ^ y) & vec128_even_blocks(level));
  *a = x ^ (delta << distance);
  *b = y ^ delta;
}

/* Looks up 16 bytes in a table of 16. An index from 128 on gives zero. Requires: none is between.
 * Secret: both. The scalar build, which never ships, does index memory with them. */
INLINE vec128 vec128_lookup(vec128 table, vec128 indices) {
#if defined(__wasm_simd128__)
  return (vec128)__builtin_wasm_swizzle_i8x16((i8x16)table, (i8x16)indices);
#elif defined(__SSSE3__)
  typedef char c8x16 __attribute__((vector_size(16)));
  return (vec128)__builtin_ia32_pshufb128((c8x16)table, (c8x16)indices);
#elif defined(__clang__)
  return (vec128)__builtin_shufflevector((u8x16)table, (u8x16)indices) & (vec128)((i8x16)indices >= 0);
#else
  return (vec128)__builtin_shuffle((u8x16)table, (u8x16)indices) & (vec128)((i8x16)indices >= 0);
#endif
}
