#include "common/shake256.h"

enum { ROUNDS = 24 };

static const uint64_t ROUND_CONSTANTS[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* The rotation of lane (x, y), at x + 5y. */
static const uint8_t ROTATIONS[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                      25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

INLINE void keccak_round(uint64_t lanes[25], uint64_t constant) {
  uint64_t parity[5];
  uint64_t moved[25];
  UNROLL for (size_t x = 0; x < 5; x++) {
    parity[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
  }
  UNROLL for (size_t i = 0; i < 25; i++) {
    const size_t x = i % 5;
    const size_t y = i / 5;
    const uint64_t theta = parity[(x + 4) % 5] ^ __builtin_rotateleft64(parity[(x + 1) % 5], 1);
    moved[y + 5 * ((2 * x + 3 * y) % 5)] = __builtin_rotateleft64(lanes[i] ^ theta, ROTATIONS[i]);
  }
  UNROLL for (size_t i = 0; i < 25; i++) {
    const uint64_t *row = moved + i / 5 * 5;
    lanes[i] = moved[i] ^ (~row[(i + 1) % 5] & row[(i + 2) % 5]);
  }
  lanes[0] ^= constant;
}

/* The lanes are locals throughout. An engine spills them more cheaply than it reaches the module's memory. */
KERNEL static void permute(shake256 *hash) {
  uint64_t lanes[25];
  UNROLL for (size_t i = 0; i < 25; i++) lanes[i] = hash->lanes[i];
  for (size_t round = 0; round < ROUNDS; round++) keccak_round(lanes, ROUND_CONSTANTS[round]);
  UNROLL for (size_t i = 0; i < 25; i++) hash->lanes[i] = lanes[i];
  hash->offset = 0;
}

void shake256_start(shake256 *hash) {
  wipe(hash, sizeof *hash);
  hash->rate = 136;
  hash->suffix = 0x1f;
}

void shake256_absorb(shake256 *hash, const void *input, size_t n) {
  for (const uint8_t *from = input; n > 0;) {
    uint8_t *to = (uint8_t *)hash->lanes + hash->offset;
    const size_t count = MIN(n, hash->rate - hash->offset);
    size_t i = 0;
    for (; i + 8 <= count; i += 8) store64(to + i, load64(to + i) ^ load64(from + i));
    for (; i < count; i++) to[i] ^= from[i];
    from += count;
    n -= count;
    hash->offset += count;
    if (hash->offset == hash->rate) permute(hash);
  }
}

void shake256_finish(shake256 *hash) {
  uint8_t *bytes = (uint8_t *)hash->lanes;
  bytes[hash->offset] ^= hash->suffix;
  bytes[hash->rate - 1] ^= 0x80;
  permute(hash);
}

void shake256_squeeze(shake256 *hash, void *output, size_t n) {
  for (uint8_t *to = output; n > 0;) {
    if (hash->offset == hash->rate) permute(hash);
    const size_t count = MIN(n, hash->rate - hash->offset);
    copy_bytes(to, (const uint8_t *)hash->lanes + hash->offset, count);
    to += count;
    n -= count;
    hash->offset += count;
  }
}
