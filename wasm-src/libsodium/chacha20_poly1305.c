/* libsodium's ChaCha20-Poly1305 (RFC 8439, section 2.8) with no associated data, in place on named buffers,
 * for ts/runtime/chacha20-poly1305.ts. The caller zeroes the buffers and the stack after every call.
 *
 * ChaCha20 is libsodium's SSSE3 code, four blocks at a time, which Emscripten's headers map to SIMD128. */
#include <core.h>
#include <crypto_aead_chacha20poly1305.h>
#include <private/implementations.h>
#include <runtime.h>

#include "common/kem.h"

#define TAG_BYTES crypto_aead_chacha20poly1305_ietf_ABYTES

static uint8_t key[crypto_aead_chacha20poly1305_ietf_KEYBYTES];
static uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
/* One chunk of an age file, and its tag. */
static _Alignas(16) uint8_t text[65536 + TAG_BYTES];

KEM_BUFFER(key, key, sizeof key)
KEM_BUFFER(nonce, nonce, sizeof nonce)
KEM_BUFFER(text, text, sizeof text)

int sodium_runtime_has_ssse3(void) {
  return 1;
}

void sodium_misuse(void) {
  __builtin_trap();
}

EXPORT("setup") void aead_setup(void) {
  _crypto_stream_chacha20_pick_best_implementation();
}

/* Encrypts `length` bytes of text, and puts the tag after them. */
EXPORT("seal") void aead_seal(uint32_t length) {
  crypto_aead_chacha20poly1305_ietf_encrypt(text, NULL, text, length, NULL, 0, NULL, nonce, key);
}

/* `length` includes the tag. Returns 0, and decrypts nothing, unless the text is authentic. */
EXPORT("open") uint32_t aead_open(uint32_t length) {
  return crypto_aead_chacha20poly1305_ietf_decrypt(text, NULL, NULL, text, length, NULL, 0, nonce, key) == 0;
}
