/* A leak of each kind, each in a function of its own. modules.test.ts expects to find exactly these. */
#include "common/kem.h"
#include "common/vec128.h"

static volatile uint32_t sink;
static volatile uint32_t table[2];

KERNEL static void branch(uint32_t secret) {
  if (secret) sink = 1;
}

KERNEL static void load_address(uint32_t secret) {
  sink = table[secret & 1];
}

KERNEL static void store_address(uint32_t secret) {
  table[secret & 1] = 0;
}

KERNEL static void vector_select(uint32_t secret, vec128 *word) {
  const vec128 a = vec128_barrier(word[0]);
  const vec128 b = vec128_barrier(word[1]);
  word[0] = secret ? a : b;
}

KERNEL static void division(uint32_t secret) {
  sink = 7 / (secret | 1);
}

KERNEL static void bulk_length(uint32_t secret) {
  static uint8_t bytes[2];
  wipe(bytes, secret & 1);
}

static void nothing(void) {
}

KERNEL static void indirect_call(uint32_t secret) {
  uint32_t zero = secret;
  __asm__("" : "+r"(zero));
  ((void (*)(void))((uintptr_t)nothing + zero - secret))(); /* NOLINT(performance-no-int-to-ptr) */
}

KERNEL static void one_secret_in_2_32(uint32_t secret) {
  if (secret == 0x9e3779b9) sink = 2;
}

KERNEL static void through_memory(uint32_t secret) {
  uint8_t bytes[2][256] = {0};
  bytes[0][77] = (uint8_t)secret;
  fence(bytes);
  copy_bytes(bytes[1], bytes[0], sizeof bytes[0]);
  fence(bytes);
  if (bytes[1][77]) sink = 3;
}

KERNEL static void through_a_lane(uint32_t secret) {
  const u32x4 lanes = (u32x4)vec128_barrier((vec128)(u32x4){0, 0, secret, 0});
  if (lanes[2]) sink = 4;
}

/* Within one call, the branch comes before the secret does. */
KERNEL static void left_behind(uint32_t secret) {
  static volatile uint32_t earlier;
  if (earlier) sink = 5;
  earlier = secret;
}

/* The same in an initialised variable, which lies among the constants. */
KERNEL static void left_among_constants(uint32_t secret) {
  static volatile uint32_t earlier = 1;
  if (earlier) sink = 6;
  earlier = secret;
}

EXPORT("unchecked") void unchecked(void) {
}

void leak_in_every_way(uint32_t secret, vec128 *word) {
  branch(secret);
  load_address(secret);
  store_address(secret);
  vector_select(secret, word);
  division(secret);
  bulk_length(secret);
  indirect_call(secret);
  one_secret_in_2_32(secret);
  through_memory(secret);
  through_a_lane(secret);
  left_behind(secret);
  left_among_constants(secret);
}
