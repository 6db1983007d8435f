/* What the native programs share: the calls that ts/runtime makes on a module, in its order. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "common/textbook.h"

/* Only some modules have a bare trapdoor. */
#pragma weak kem_buffer_message
#pragma weak textbook_draw
#pragma weak textbook_encrypt
#pragma weak textbook_decrypt

static inline uint8_t *copy_out(const kem_buffer *buffer) {
  uint8_t *copy = malloc(buffer->size);
  if (copy == NULL) abort();
  return memcpy(copy, buffer->address, buffer->size);
}

static inline void copy_in(const kem_buffer *buffer, const uint8_t *bytes) {
  memcpy(buffer->address, bytes, buffer->size);
}

/* Hands the public key to a module that has drawn its secret: loaded, or piece by piece. */
static inline void absorb(const uint8_t *public_key, bool loaded) {
  const size_t size = kem_buffer_public_key()->size;
  const kem_buffer *part = kem_buffer_public_key_part();
  if (loaded) {
    copy_in(kem_buffer_public_key(), public_key);
    kem_load_public_key();
    kem_absorb_loaded();
    return;
  }
  for (size_t start = 0; start < size; start += part->size) {
    memcpy(part->address, public_key + start, MIN(part->size, size - start));
    kem_absorb_part(start / part->size);
  }
}
