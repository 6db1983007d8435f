#include "hqc/reed_solomon.h"

enum {
  CHECKS = HQC_SYMBOLS - HQC_MESSAGE_BYTES,
  MOST_ERRORS = CHECKS / 2,
  CHECK_VECTORS = DIV_UP(CHECKS, 16),
  LOCATOR_VECTORS = DIV_UP(MOST_ERRORS + 1, 16),
  MESSAGE_VECTORS = DIV_UP(HQC_MESSAGE_BYTES, 16),
};

static u8x16 roots[CHECK_VECTORS];            /* the last first, so that syndromes come in reverse */
static u8x16 generator[CHECK_VECTORS];        /* without its leading 1 */
static u8x16 message_points[MESSAGE_VECTORS]; /* where the locator is zero if a message symbol is wrong */

INLINE u8x16 splat(uint8_t x) {
  return (u8x16){0} + x;
}

INLINE u8x16 top_bits(u8x16 x) {
  return (u8x16)vec128_barrier((vec128)((i8x16)x < 0));
}

/* 16 products in GF(2)[t] / (t^8 + t^4 + t^3 + t + 1). */
INLINE u8x16 multiply(u8x16 a, u8x16 b) {
  u8x16 product = a & top_bits(b);
  UNROLL for (size_t bit = 1; bit < 8; bit++) {
    b += b;
    product = (product + product) ^ (top_bits(product) & 0x1b) ^ (a & top_bits(b));
  }
  return product;
}

/* a^254. */
static u8x16 invert(u8x16 a) {
  u8x16 power = a;
  for (size_t i = 0; i < 6; i++) power = multiply(multiply(power, power), a);
  return multiply(power, power);
}

/* to += factor * from, where `to` need not be aligned. */
KERNEL static void add_multiple(void *to, const void *from, size_t vectors, uint8_t factor) {
  for (size_t offset = 0; offset < 16 * vectors; offset += 16) {
    const u8x16 product = multiply((u8x16)vec128_load((const uint8_t *)from + offset), splat(factor));
    vec128_store((uint8_t *)to + offset, vec128_load((uint8_t *)to + offset) ^ (vec128)product);
  }
}

/* Horner's rule at `vectors` times 16 points. */
KERNEL static void evaluate(u8x16 *values, const u8x16 *points, size_t vectors, const uint8_t *coefficients, size_t count) {
  for (size_t v = 0; v < vectors; v++) values[v] = splat(0);
  while (count-- > 0) {
    for (size_t v = 0; v < vectors; v++) values[v] = multiply(values[v], points[v]) ^ coefficients[count];
  }
}

void reed_solomon_setup(void) {
  uint8_t product[16 * CHECK_VECTORS + 16] = {1};
  u8x16 power = splat(1);
  for (size_t exponent = 1; exponent < 255; exponent++) {
    power = multiply(power, splat(3));
    const size_t position = 255 - exponent;
    if (position >= CHECKS && position < HQC_SYMBOLS) ((uint8_t *)message_points)[position - CHECKS] = power[0];
    if (exponent > CHECKS) continue;

    ((uint8_t *)roots)[CHECKS - exponent] = power[0];
    uint8_t next[sizeof product] = {0};
    copy_bytes(next + 1, product, CHECKS);
    add_multiple(next, product, CHECK_VECTORS, power[0]);
    copy_bytes(product, next, sizeof product);
  }
  copy_bytes(generator, product, CHECKS);
}

/* Long division, which leaves the remainder in the low symbols. */
void reed_solomon_encode(uint8_t symbols[HQC_SYMBOLS], const uint8_t message[HQC_MESSAGE_BYTES]) {
  uint8_t dividend[HQC_MESSAGE_BYTES + 16 * CHECK_VECTORS] = {0};
  copy_bytes(dividend + CHECKS, message, HQC_MESSAGE_BYTES);
  for (size_t i = HQC_MESSAGE_BYTES; i-- > 0;) add_multiple(dividend + i, generator, CHECK_VECTORS, dividend[CHECKS + i]);
  copy_bytes(symbols, dividend, CHECKS);
  copy_bytes(symbols + CHECKS, message, HQC_MESSAGE_BYTES);
}

/* In reverse order, and then zeros. */
typedef u8x16 syndromes[CHECK_VECTORS + LOCATOR_VECTORS];

/* Coefficient i of the product of the locator and the syndromes. */
KERNEL static uint8_t convolve(const u8x16 locator[LOCATOR_VECTORS], const syndromes reversed, size_t i) {
  const uint8_t *window = (const uint8_t *)reversed + (CHECKS - 1 - i);
  u8x16 sum = {0};
  for (size_t v = 0; v < LOCATOR_VECTORS; v++) sum ^= multiply(locator[v], (u8x16)vec128_load(window + 16 * v));
  return __builtin_reduce_xor(sum);
}

/* Berlekamp-Massey without inversions, so the locator comes with some constant factor. */
static void find_locator(u8x16 locator[LOCATOR_VECTORS], const syndromes reversed) {
  /* The locator before the length last grew, after a vector of zeros: reading from a byte earlier shifts it. */
  u8x16 earlier[1 + LOCATOR_VECTORS] = {{0}, {1}};
  uint32_t earlier_discrepancy = 1;
  uint32_t length = 0;
  for (size_t v = 0; v < LOCATOR_VECTORS; v++) locator[v] = earlier[1 + v];

  for (uint32_t i = 0; i < CHECKS; i++) {
    const uint8_t discrepancy = convolve(locator, reversed, i);
    const mask32 grows = ~mask_zero(discrepancy) & ~mask_less(i, 2 * length);
    for (size_t v = LOCATOR_VECTORS; v-- > 0;) {
      const vec128 shifted = vec128_load((const uint8_t *)&earlier[1 + v] - 1);
      earlier[1 + v] = (u8x16)vec128_select(vec128_from_mask(grows), (vec128)locator[v], shifted);
      locator[v] = multiply(locator[v], splat((uint8_t)earlier_discrepancy)) ^ multiply((u8x16)shifted, splat(discrepancy));
    }
    earlier_discrepancy = mask_select(grows, discrepancy, earlier_discrepancy);
    length = mask_select(grows, i + 1 - length, length);
  }
}

void reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES], const uint8_t symbols[HQC_SYMBOLS]) {
  syndromes reversed = {0};
  evaluate(reversed, roots, CHECK_VECTORS, symbols, HQC_SYMBOLS);
  wipe((uint8_t *)reversed + CHECKS, 16 * CHECK_VECTORS - CHECKS);
  u8x16 locator[LOCATOR_VECTORS];
  find_locator(locator, reversed);

  /* Forney's formula: at a root of the locator, the error is the evaluator over the locator's derivative. */
  uint8_t evaluator[MOST_ERRORS];
  uint8_t derivative[MOST_ERRORS] = {0};
  for (size_t i = 0; i < MOST_ERRORS; i++) evaluator[i] = convolve(locator, reversed, i);
  for (size_t i = 0; i < MOST_ERRORS; i += 2) derivative[i] = ((const uint8_t *)locator)[i + 1];
  u8x16 at[3][MESSAGE_VECTORS];
  evaluate(at[0], message_points, MESSAGE_VECTORS, (const uint8_t *)locator, MOST_ERRORS + 1);
  evaluate(at[1], message_points, MESSAGE_VECTORS, evaluator, MOST_ERRORS);
  evaluate(at[2], message_points, MESSAGE_VECTORS, derivative, MOST_ERRORS);

  u8x16 errors[MESSAGE_VECTORS];
  for (size_t v = 0; v < MESSAGE_VECTORS; v++) {
    errors[v] = multiply(at[1][v], invert(at[2][v])) & (u8x16)vec128_barrier((vec128)(at[0][v] == 0));
  }
  for (size_t i = 0; i < HQC_MESSAGE_BYTES; i++) message[i] = symbols[CHECKS + i] ^ ((const uint8_t *)errors)[i];
}
