/* QC-MDPC McEliece at r = 9857, for the Cortex-M4. It was designed for 128 bits of security. A key pair is
 * for ONE message. Keep the workspace in SRAM that has no cache, since secrets choose addresses in it.
 * common.h has the rules that all calls follow. */
#pragma once

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CODEKEM_MDPCMCELIECE9857_PUBLIC_KEY_BYTES 1233
#define CODEKEM_MDPCMCELIECE9857_SECRET_KEY_BYTES 316
#define CODEKEM_MDPCMCELIECE9857_CIPHERTEXT_BYTES 2466
#define CODEKEM_MDPCMCELIECE9857_SHARED_SECRET_BYTES 32
#define CODEKEM_MDPCMCELIECE9857_MESSAGE_BYTES 1233
#define CODEKEM_MDPCMCELIECE9857_WORKSPACE_BYTES 4384
/* A call zeroes up to this much stack, which is more than its work takes. Allow 64 bytes more. */
#define CODEKEM_MDPCMCELIECE9857_STACK_BYTES 512

typedef struct {
  uint64_t opaque[CODEKEM_MDPCMCELIECE9857_WORKSPACE_BYTES / 8];
} codekem_mdpcMcEliece9857_workspace;

/* Draws a seed of 32 bytes. Errors: RANDOM. */
int codekem_mdpcMcEliece9857_keygen(uint8_t public_key[CODEKEM_MDPCMCELIECE9857_PUBLIC_KEY_BYTES],
                                    uint8_t secret_key[CODEKEM_MDPCMCELIECE9857_SECRET_KEY_BYTES],
                                    const codekem_random *random,
                                    codekem_mdpcMcEliece9857_workspace *workspace);

/* Draws 1233 bytes. Errors: PUBLIC_KEY, RANDOM. */
int codekem_mdpcMcEliece9857_encapsulate(uint8_t cipher_text[CODEKEM_MDPCMCELIECE9857_CIPHERTEXT_BYTES],
                                         uint8_t shared_secret[CODEKEM_MDPCMCELIECE9857_SHARED_SECRET_BYTES],
                                         const uint8_t public_key[CODEKEM_MDPCMCELIECE9857_PUBLIC_KEY_BYTES],
                                         const codekem_random *random,
                                         codekem_mdpcMcEliece9857_workspace *workspace);

/* Wipes the secret key. A forged ciphertext is no error, and gives an unrelated secret. Errors, which leave
 * the key as it was: CIPHERTEXT, SECRET_KEY. */
int codekem_mdpcMcEliece9857_decapsulate(uint8_t shared_secret[CODEKEM_MDPCMCELIECE9857_SHARED_SECRET_BYTES],
                                         const uint8_t cipher_text[CODEKEM_MDPCMCELIECE9857_CIPHERTEXT_BYTES],
                                         uint8_t secret_key[CODEKEM_MDPCMCELIECE9857_SECRET_KEY_BYTES],
                                         codekem_mdpcMcEliece9857_workspace *workspace);

/* The bare trapdoor, which hides nothing by itself. A message is any 9857 bits. Draws 536 bytes. Errors:
 * PUBLIC_KEY, MESSAGE, RANDOM. */
int codekem_mdpcMcEliece9857_encrypt(uint8_t cipher_text[CODEKEM_MDPCMCELIECE9857_CIPHERTEXT_BYTES],
                                     const uint8_t message[CODEKEM_MDPCMCELIECE9857_MESSAGE_BYTES],
                                     const uint8_t public_key[CODEKEM_MDPCMCELIECE9857_PUBLIC_KEY_BYTES],
                                     const codekem_random *random,
                                     codekem_mdpcMcEliece9857_workspace *workspace);

/* Whoever can call this on a key can break that key. Errors: CIPHERTEXT, SECRET_KEY, DECODING. */
int codekem_mdpcMcEliece9857_decrypt(uint8_t message[CODEKEM_MDPCMCELIECE9857_MESSAGE_BYTES],
                                     const uint8_t cipher_text[CODEKEM_MDPCMCELIECE9857_CIPHERTEXT_BYTES],
                                     const uint8_t secret_key[CODEKEM_MDPCMCELIECE9857_SECRET_KEY_BYTES],
                                     codekem_mdpcMcEliece9857_workspace *workspace);

#ifdef __cplusplus
}
#endif
