/* HQC-3, version 5.1, for the Cortex-M4. Its designers claim NIST's category 3, and a key pair may serve any
 * number of ciphertexts. Read common.h for what all calls share.
 *
 * No branch, address or division depends on a secret. The core's multiplier must take the same time for all
 * operands: the Cortex-M4's does, and the Cortex-M3's does not. */
#pragma once

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CODEKEM_HQC3V51_PUBLIC_KEY_BYTES 4514
#define CODEKEM_HQC3V51_SECRET_KEY_BYTES 32
#define CODEKEM_HQC3V51_CIPHERTEXT_BYTES 8978
#define CODEKEM_HQC3V51_SHARED_SECRET_BYTES 32
#define CODEKEM_HQC3V51_WORKSPACE_BYTES 18672
/* A call zeroes this much stack, which is more than its work takes. Allow 64 bytes more. */
#define CODEKEM_HQC3V51_STACK_BYTES 4096

typedef struct {
  uint64_t opaque[CODEKEM_HQC3V51_WORKSPACE_BYTES / 8] __attribute__((aligned));
} codekem_hqc3v51_workspace;

/* The secret key is 32 random bytes. Fails with CODEKEM_ERR_RANDOM. */
int codekem_hqc3v51_keygen(uint8_t public_key[CODEKEM_HQC3V51_PUBLIC_KEY_BYTES],
                           uint8_t secret_key[CODEKEM_HQC3V51_SECRET_KEY_BYTES], const codekem_random *random,
                           codekem_hqc3v51_workspace *workspace);

/* Makes a secret key's public key again, so that a device need store only the first. Never fails. */
int codekem_hqc3v51_get_public_key(uint8_t public_key[CODEKEM_HQC3V51_PUBLIC_KEY_BYTES],
                                   const uint8_t secret_key[CODEKEM_HQC3V51_SECRET_KEY_BYTES],
                                   codekem_hqc3v51_workspace *workspace);

/* Asks for 24 random bytes, and then for 16. Fails with CODEKEM_ERR_PUBLIC_KEY or CODEKEM_ERR_RANDOM. */
int codekem_hqc3v51_encapsulate(uint8_t cipher_text[CODEKEM_HQC3V51_CIPHERTEXT_BYTES],
                                uint8_t shared_secret[CODEKEM_HQC3V51_SHARED_SECRET_BYTES],
                                const uint8_t public_key[CODEKEM_HQC3V51_PUBLIC_KEY_BYTES],
                                const codekem_random *random, codekem_hqc3v51_workspace *workspace);

/* Never fails: a ciphertext that is damaged, or meant for another key, gives an unrelated secret. */
int codekem_hqc3v51_decapsulate(uint8_t shared_secret[CODEKEM_HQC3V51_SHARED_SECRET_BYTES],
                                const uint8_t cipher_text[CODEKEM_HQC3V51_CIPHERTEXT_BYTES],
                                const uint8_t secret_key[CODEKEM_HQC3V51_SECRET_KEY_BYTES],
                                codekem_hqc3v51_workspace *workspace);

#ifdef __cplusplus
}
#endif
