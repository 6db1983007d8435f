/* Decisions on secrets. A mask is all ones for true and zero for false, and never a bool. */
#pragma once

#include "common/base.h"

typedef uint32_t mask32;

/* On the AVR, clang has no constraint for four registers or more. */
#ifdef __AVR__
#define HIDDEN_IN "+m"
#else
#define HIDDEN_IN "+r"
#endif

/* Returns x, but hides its value. Otherwise clang turns masks back into selects and branches. */
INLINE uint32_t barrier32(uint32_t x) {
  __asm__("" : HIDDEN_IN(x));
  return x;
}

INLINE uint64_t barrier64(uint64_t x) {
  __asm__("" : HIDDEN_IN(x));
  return x;
}

/* Requires: bit is 0 or 1. */
INLINE mask32 mask_from_bit(uint32_t bit) {
  return 0U - barrier32(bit);
}

/* The 64-bit difference borrows exactly when a < b. */
INLINE mask32 mask_less(uint32_t a, uint32_t b) {
  return (mask32)(barrier64((uint64_t)a - b) >> 32);
}

INLINE mask32 mask_zero(uint32_t x) {
  return mask_less(x, 1);
}

INLINE mask32 mask_zero64(uint64_t x) {
  return mask_zero((uint32_t)(x | x >> 32));
}

INLINE mask32 mask_equal(uint32_t a, uint32_t b) {
  return mask_zero(a ^ b);
}

INLINE uint32_t mask_select(mask32 mask, uint32_t if_true, uint32_t if_false) {
  return if_false ^ (mask & (if_true ^ if_false));
}

/* Compares all n bytes, wherever the first difference is. */
static inline mask32 mask_bytes_equal(const uint8_t *a, const uint8_t *b, size_t n) {
  uint8_t difference = 0;
  for (size_t i = 0; i < n; i++) difference |= a[i] ^ b[i];
  return mask_zero(difference);
}

/* Copies n bytes if the mask is true. Reads and writes the same addresses if it is false. */
static inline void mask_copy(mask32 mask, uint8_t *restrict to, const uint8_t *restrict from, size_t n) {
  for (size_t i = 0; i < n; i++) to[i] = (uint8_t)mask_select(mask, from[i], to[i]);
}
