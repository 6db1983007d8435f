/* Decisions on secrets, as in common/mask.h, but a byte wide. */
#pragma once

#include "common/base.h"

typedef uint8_t mask8;

/* Returns x, but hides its value. Otherwise compilers turn masks back into branches and skips. */
INLINE uint16_t barrier16(uint16_t x) {
  __asm__("" : "+r"(x));
  return x;
}

INLINE mask8 mask8_less(uint8_t a, uint8_t b) {
  return (mask8)(barrier16(barrier16(a) - b) >> 8);
}

INLINE mask8 mask8_zero(uint8_t x) {
  return mask8_less(x, 1);
}

INLINE mask8 mask8_zero16(uint16_t x) {
  return mask8_zero((uint8_t)x | (uint8_t)(x >> 8));
}

INLINE uint8_t mask8_select(mask8 mask, uint8_t if_true, uint8_t if_false) {
  return if_false ^ (mask & (if_true ^ if_false));
}

INLINE uint16_t mask8_select16(mask8 mask, uint16_t if_true, uint16_t if_false) {
  return if_false ^ (((uint16_t)mask << 8 | mask) & (if_true ^ if_false));
}

/* Copies n bytes if the mask is true. Reads and writes the same addresses if it is false. */
static inline void mask8_copy(mask8 mask, uint8_t *to, const uint8_t *from, size_t n) {
  for (size_t i = 0; i < n; i++) to[i] = mask8_select(mask, from[i], to[i]);
}

/* 1 << (position mod 8). An AVR shifts by a variable amount in a loop. */
static inline uint8_t bit_of(uint8_t position) {
  uint8_t bit = mask8_select(mask8_zero(position & 1), 0x55, 0xaa);
  bit &= mask8_select(mask8_zero(position & 2), 0x33, 0xcc);
  return bit & mask8_select(mask8_zero(position & 4), 0x0f, 0xf0);
}
