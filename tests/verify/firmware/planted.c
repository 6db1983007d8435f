/* Faults that the Cortex-M4's checks must find, and code whose cost is known. */
#include <codekem/common.h>

#include "../../../firmware/src/shared/stack.h"

int codekem_planted_clean(const uint8_t *secret, uint8_t *out) {
  *out = secret[0] ^ secret[1];
  WIPE_STACK(8);
  return 0;
}

int codekem_planted_branch(const uint8_t *secret, volatile uint8_t *out) {
  for (size_t i = 0; i < secret[0]; i++) *out = 0;
  return 0;
}

int codekem_planted_condition(const uint8_t *secret, uint8_t *out) {
  uint32_t x = secret[0];
  __asm__("cmp %0, #1\n it eq\n moveq %0, #0" : "+r"(x) : : "cc");
  *out = (uint8_t)x;
  return 0;
}

int codekem_planted_division(const uint8_t *secret, uint8_t *out) {
  *out = (uint8_t)(secret[0] / (uint32_t)secret[1]);
  return 0;
}

int codekem_planted_table(const uint8_t *secret, uint8_t *out) {
  static const uint8_t TABLE[256] = {3, 1, 4};
  *out = TABLE[secret[0]];
  return 0;
}

static KERNEL void spill(const uint8_t *secret) {
  uint8_t copy[200] = {secret[0]};
  fence(copy);
}

int codekem_planted_spill(const uint8_t *secret) {
  spill(secret);
  WIPE_STACK(64);
  return 0;
}

int codekem_planted_wiped(const uint8_t *secret) {
  spill(secret);
  WIPE_STACK(256);
  return 0;
}

int codekem_planted_draw(uint8_t *out, const codekem_random *random) {
  return random->fill(random->context, out, 2) == 0 ? CODEKEM_OK : CODEKEM_ERR_RANDOM;
}

/* The comments give each line's cycles. */
__attribute__((naked)) void codekem_planted_timed(void) {
  __asm__(
      "push {r4, r5, lr}\n"         /* 4, and 2 for the call */
      "sub sp, #100\n"              /* 1 */
      "ldr r1, [sp]\n"              /* 2 */
      "ldr.w r2, [sp]\n"            /* 1 */
      "ldrd r1, r2, [sp]\n"         /* 3 */
      "stm sp, {r1, r2, r3, r12}\n" /* 5 */
      "movs r0, #10\n"              /* 1 */
      "udiv r1, r0, r0\n"           /* 7 */
      "1: subs r0, #1\n"            /* 10 */
      "it eq\n"                     /* 0 */
      "streq r0, [sp]\n"            /* 10 */
      "bne 1b\n"                    /* 10, and 9 * 2 */
      "add sp, #100\n"              /* 1 */
      "pop {r4, r5, pc}\n");        /* 4 */
}
