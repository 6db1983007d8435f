/* Runs a KEM module natively, with its secrets marked as undefined for Valgrind. native.test.ts makes the
 * same calls on the shipped module, and compares what this writes.
 *
 * Usage: main VARIANT CIPHER_TEXT_BYTES MESSAGE_BYTES IS_DRAW_VARIABLE_TIME IS_DECRYPTION_VARIABLE_TIME
 * Standard input holds the seed and then the draws, each after its length as a 32-bit word. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "../tests/verify/native/calls.h"

static void read_secret(const kem_buffer *buffer) {
  uint32_t size = 0;
  if (fread(&size, sizeof size, 1, stdin) != 1 || size > buffer->size) abort();
  if (fread(buffer->address, 1, size, stdin) != size) abort();
  VALGRIND_MAKE_MEM_UNDEFINED(buffer->address, size);
}

static void publish(const kem_buffer *buffer, size_t size) {
  VALGRIND_MAKE_MEM_DEFINED(buffer->address, size);
  if (fwrite(buffer->address, 1, size, stdout) != size) abort();
}

static void *publish_copy(const kem_buffer *buffer) {
  publish(buffer, buffer->size);
  return copy_out(buffer);
}

/* Whether an attempt failed is public. */
static bool verdict(uint32_t result) {
  VALGRIND_MAKE_MEM_DEFINED(&result, sizeof result);
  return result != 0;
}

static void set_secret_key(const void *secret_key, bool is_watched) {
  const kem_buffer *key = kem_buffer_secret_key();
  copy_in(key, secret_key);
  if (is_watched) VALGRIND_MAKE_MEM_UNDEFINED(key->address, key->size);
}

static void decapsulate(const void *secret_key, uint32_t variant) {
  set_secret_key(secret_key, true);
  kem_load_secret_key();
  kem_decapsulate(variant);
  publish(kem_buffer_shared_secret(), kem_buffer_shared_secret()->size);
  kem_wipe(WIPE_SECRET_KEY);
}

int main(int argc, char **argv) {
  if (argc != 6) return EXIT_FAILURE;
  const uint32_t variant = strtoul(argv[1], NULL, 10);
  const size_t cipher_text_bytes = strtoul(argv[2], NULL, 10);
  const size_t message_bytes = strtoul(argv[3], NULL, 10);
  const bool is_draw_variable_time = strtoul(argv[4], NULL, 10);
  const bool is_variable_time = strtoul(argv[5], NULL, 10);
  kem_setup();

  read_secret(kem_buffer_seed());
  for (uint32_t step = 0; step < kem_keygen_steps();)
    step = verdict(kem_keygen(step, variant)) ? step + 1 : 0;
  uint8_t *public_key = publish_copy(kem_buffer_public_key());
  uint8_t *secret_key = publish_copy(kem_buffer_secret_key());
  kem_wipe(WIPE_KEYGEN);

  for (int loaded = 0; loaded < 2; loaded++) {
    do {
      read_secret(kem_buffer_random());
    } while (!verdict(kem_draw(variant)));
    absorb(public_key, loaded);
    kem_encapsulate(variant);
    publish(kem_buffer_cipher_text(), cipher_text_bytes);
    publish(kem_buffer_shared_secret(), kem_buffer_shared_secret()->size);
    kem_wipe(WIPE_ENCAPSULATION);

    decapsulate(secret_key, variant);
    *(uint8_t *)kem_buffer_cipher_text()->address ^= 1;
    decapsulate(secret_key, variant);
  }

  if (message_bytes > 0) {
    read_secret(kem_buffer_message());
    do {
      read_secret(kem_buffer_random());
      if (is_draw_variable_time) {
        VALGRIND_MAKE_MEM_DEFINED(kem_buffer_message()->address, kem_buffer_message()->size);
        VALGRIND_MAKE_MEM_DEFINED(kem_buffer_random()->address, kem_buffer_random()->size);
      }
    } while (!verdict(textbook_draw(variant)));
    absorb(public_key, false);
    textbook_encrypt(variant);
    publish(kem_buffer_cipher_text(), cipher_text_bytes);
    kem_wipe(WIPE_ENCAPSULATION);

    set_secret_key(secret_key, !is_variable_time);
    if (verdict(textbook_decrypt(variant))) publish(kem_buffer_message(), message_bytes);
  }
  free(public_key);
  free(secret_key);
  return EXIT_SUCCESS;
}
