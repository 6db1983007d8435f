/* Bitonic sorting networks on unsigned 32-bit words, four to a vector.
 * Requires: 2^log_n words, at least 8. Secret: the words. Public: their number.
 *
 * A sorted list runs through lane 0 of all vectors, then through lane 1, and so on. In that order, no more
 * than three stages compare words of the same vector. */
#pragma once

#include "common/vec128.h"

/* Sorts 2^log_lists interleaved lists, each by itself: word i belongs to list i mod 2^log_lists. */
void sort_lists(u32x4 *keys, unsigned log_n, unsigned log_lists);

/* Sorts one list, and moves each tag with its key. */
void sort_tagged(u32x4 *keys, u32x4 *tags, unsigned log_n);

/* Exchanges each word with the one whose index differs in `bit`, which is 0 or 1. */
INLINE u32x4 u32x4_neighbours(u32x4 x, unsigned bit) {
  return bit == 0 ? __builtin_shufflevector(x, x, 1, 0, 3, 2) : __builtin_shufflevector(x, x, 2, 3, 0, 1);
}
