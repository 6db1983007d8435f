/* libsodium's X-Wing on named buffers, for ts/runtime/x-wing.ts. The caller zeroes the buffers and the
 * stack after every call, and libsodium keeps no other state. */
#include <crypto_kem_xwing.h>

#include "common/kem.h"

/* The seed is the secret key. */
static uint8_t seed[crypto_kem_xwing_SEEDBYTES];
static uint8_t randomness[64];
static uint8_t shared_secret[crypto_kem_xwing_SHAREDSECRETBYTES];
static uint8_t public_key[crypto_kem_xwing_PUBLICKEYBYTES];
static uint8_t cipher_text[crypto_kem_xwing_CIPHERTEXTBYTES];

KEM_BUFFER(seed, seed, sizeof seed)
KEM_BUFFER(random, randomness, sizeof randomness)
KEM_BUFFER(shared_secret, shared_secret, sizeof shared_secret)
KEM_BUFFER(public_key, public_key, sizeof public_key)
KEM_BUFFER(cipher_text, cipher_text, sizeof cipher_text)

/* seed -> public_key. */
EXPORT("keygen") void x_wing_keygen(void) {
  uint8_t secret_key[crypto_kem_xwing_SECRETKEYBYTES];
  crypto_kem_xwing_seed_keypair(public_key, secret_key, seed);
}

/* public_key, random -> cipher_text, shared_secret. Returns 0 if the ML-KEM key fails the modulus check of
 * FIPS 203, section 7.2, or the X25519 key has low order. */
EXPORT("encapsulate") uint32_t x_wing_encapsulate(void) {
  return crypto_kem_xwing_enc_deterministic(cipher_text, shared_secret, public_key, randomness) == 0;
}

/* cipher_text, seed -> shared_secret. Returns 0 if the X25519 share has low order. */
EXPORT("decapsulate") uint32_t x_wing_decapsulate(void) {
  return crypto_kem_xwing_dec(shared_secret, cipher_text, seed) == 0;
}
