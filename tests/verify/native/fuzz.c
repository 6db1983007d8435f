/* The libFuzzer target of every KEM module. VARIANTS is the number of its parameter sets.
 *
 * Keys have up to a megabyte, and random bytes never decode. So an input is not the data itself, but a
 * choice of set and operation, and then edits to a valid key pair and ciphertext. Lengths stay right, and
 * nothing else is checked first, though ts/api refuses some of these keys. */
#include "../tests/verify/native/calls.h"

#ifndef VARIANTS
#define VARIANTS 1
#endif

enum { SEED, RANDOM, MESSAGE, PUBLIC_KEY, SECRET_KEY, CIPHER_TEXT, BUFFERS };
enum { KEYGEN, ENCAPSULATE, ENCAPSULATE_LOADED, DECAPSULATE, ENCRYPT, DECRYPT, OPERATIONS };

/* Writes 2^log_length bytes from `offset` on, or up to the buffer's end: `value`, plus `step` for each byte.
 */
typedef struct {
  uint8_t buffer, log_length, value, step;
  uint32_t offset;
} edit;

static const kem_buffer *buffers[BUFFERS];
static uint8_t *valid[VARIANTS][BUFFERS];

static void fill_pseudorandom(const kem_buffer *buffer) {
  static uint64_t state;
  for (size_t i = 0; i < buffer->size; i++) {
    state = state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
    ((uint8_t *)buffer->address)[i] = (uint8_t)(state >> 56);
  }
}

static bool attempt_key_pair(uint32_t variant) {
  for (uint32_t step = 0; step < kem_keygen_steps(); step++) {
    if (!kem_keygen(step, variant)) return false;
  }
  return true;
}

static void make_valid(uint8_t *copies[BUFFERS], uint32_t variant) {
  do {
    fill_pseudorandom(buffers[SEED]);
    free(copies[SEED]);
    copies[SEED] = copy_out(buffers[SEED]);
  } while (!attempt_key_pair(variant));
  copies[PUBLIC_KEY] = copy_out(buffers[PUBLIC_KEY]);
  copies[SECRET_KEY] = copy_out(buffers[SECRET_KEY]);
  kem_wipe(WIPE_KEYGEN);

  copies[MESSAGE] = copy_out(buffers[MESSAGE]);
  do {
    fill_pseudorandom(buffers[RANDOM]);
    free(copies[RANDOM]);
    copies[RANDOM] = copy_out(buffers[RANDOM]);
  } while (!kem_draw(variant));
  absorb(copies[PUBLIC_KEY], false);
  kem_encapsulate(variant);
  copies[CIPHER_TEXT] = copy_out(buffers[CIPHER_TEXT]);
  kem_wipe(WIPE_KEYGEN);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  (void)argc, (void)argv;
  kem_setup();
  buffers[SEED] = kem_buffer_seed();
  buffers[RANDOM] = kem_buffer_random();
  buffers[MESSAGE] = kem_buffer_message ? kem_buffer_message() : kem_buffer_shared_secret();
  buffers[PUBLIC_KEY] = kem_buffer_public_key();
  buffers[SECRET_KEY] = kem_buffer_secret_key();
  buffers[CIPHER_TEXT] = kem_buffer_cipher_text();
  for (uint32_t variant = 0; variant < VARIANTS; variant++) make_valid(valid[variant], variant);
  return 0;
}

static void apply(edit change) {
  const kem_buffer *buffer = buffers[change.buffer % BUFFERS];
  const size_t start = change.offset % buffer->size;
  const size_t length = MIN((size_t)1 << change.log_length % 22, buffer->size - start);
  uint8_t *bytes = (uint8_t *)buffer->address + start;
  for (size_t i = 0; i < length; i++) bytes[i] = (uint8_t)(change.value + i * change.step);
}

static void run(uint32_t operation, uint32_t variant, const uint8_t *public_key) {
  if (operation == KEYGEN) {
    attempt_key_pair(variant);
  } else if (operation == DECAPSULATE) {
    kem_load_secret_key();
    kem_decapsulate(variant);
  } else if (operation == DECRYPT) {
    textbook_decrypt(variant);
  } else if (operation == ENCRYPT) {
    if (!textbook_draw(variant)) return;
    absorb(public_key, false);
    textbook_encrypt(variant);
  } else if (kem_draw(variant)) {
    absorb(public_key, operation == ENCAPSULATE_LOADED);
    kem_encapsulate(variant);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 2) return -1;
  const uint32_t variant = data[0] % VARIANTS;
  const uint32_t operation = data[1] % (textbook_draw ? OPERATIONS : ENCRYPT);
  for (size_t i = 0; i < BUFFERS; i++) copy_in(buffers[i], valid[variant][i]);
  for (size_t at = 2; at + sizeof(edit) <= size; at += sizeof(edit)) {
    edit change;
    memcpy(&change, data + at, sizeof change);
    apply(change);
  }

  uint8_t *public_key = copy_out(buffers[PUBLIC_KEY]);
  run(operation, variant, public_key);
  free(public_key);
  kem_wipe(WIPE_KEYGEN);
  return 0;
}
