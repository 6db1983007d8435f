/* The part of common/kem.h that is the same for the papers' schemes and for BIKE. */
#pragma once

#include "common/kem.h"
#include "mdpc/code.h"

enum { HASH_BYTES = 32 };

typedef struct {
  mdpc_code code;
  uint8_t rejection[HASH_BYTES]; /* stands in for the message of a bad ciphertext */
} mdpc_key;

/* The public key that was absorbed last. */
extern spectrum recipient;
extern mdpc_key loaded_secret_key;
extern uint8_t shared_secret[HASH_BYTES];

/* Step 0 of key generation is seed -> secret_key. The others are secret_key -> public_key, so by themselves
 * they rebuild a public key. */
enum { KEYGEN_STEPS = 1 + RING_INVERSION_STEPS + 1 };

/* Runs a step after step 0. The public key is the other block divided by h[divisor]. Returns 0 if that has
 * no inverse. */
uint32_t derive_public_key(uint32_t step, size_t divisor);

/* Zeroes the secret buffers that a scheme declares for itself. */
void wipe_scheme(void);
