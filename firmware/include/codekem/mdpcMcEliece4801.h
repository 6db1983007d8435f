/* QC-MDPC McEliece at r = 4801, for the Cortex-M4. It was designed for 80 bits of security, which is too few
 * today. A key pair is for ONE message. Keep the workspace in SRAM that has no cache, since secrets choose
 * addresses in it. common.h has the rules that all calls follow. */
#pragma once

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CODEKEM_MDPCMCELIECE4801_PUBLIC_KEY_BYTES 601
#define CODEKEM_MDPCMCELIECE4801_SECRET_KEY_BYTES 212
#define CODEKEM_MDPCMCELIECE4801_CIPHERTEXT_BYTES 1202
#define CODEKEM_MDPCMCELIECE4801_SHARED_SECRET_BYTES 32
#define CODEKEM_MDPCMCELIECE4801_MESSAGE_BYTES 601
#define CODEKEM_MDPCMCELIECE4801_WORKSPACE_BYTES 2488
/* A call zeroes up to this much stack, which is more than its work takes. Allow 64 bytes more. */
#define CODEKEM_MDPCMCELIECE4801_STACK_BYTES 512

typedef struct {
  uint64_t opaque[CODEKEM_MDPCMCELIECE4801_WORKSPACE_BYTES / 8];
} codekem_mdpcMcEliece4801_workspace;

/* Draws a seed of 32 bytes. Errors: RANDOM. */
int codekem_mdpcMcEliece4801_keygen(uint8_t public_key[CODEKEM_MDPCMCELIECE4801_PUBLIC_KEY_BYTES],
                                    uint8_t secret_key[CODEKEM_MDPCMCELIECE4801_SECRET_KEY_BYTES],
                                    const codekem_random *random,
                                    codekem_mdpcMcEliece4801_workspace *workspace);

/* Draws 601 bytes. Errors: PUBLIC_KEY, RANDOM. */
int codekem_mdpcMcEliece4801_encapsulate(uint8_t cipher_text[CODEKEM_MDPCMCELIECE4801_CIPHERTEXT_BYTES],
                                         uint8_t shared_secret[CODEKEM_MDPCMCELIECE4801_SHARED_SECRET_BYTES],
                                         const uint8_t public_key[CODEKEM_MDPCMCELIECE4801_PUBLIC_KEY_BYTES],
                                         const codekem_random *random,
                                         codekem_mdpcMcEliece4801_workspace *workspace);

/* Wipes the secret key. A forged ciphertext is no error, and gives an unrelated secret. Errors, which leave
 * the key as it was: CIPHERTEXT, SECRET_KEY. */
int codekem_mdpcMcEliece4801_decapsulate(uint8_t shared_secret[CODEKEM_MDPCMCELIECE4801_SHARED_SECRET_BYTES],
                                         const uint8_t cipher_text[CODEKEM_MDPCMCELIECE4801_CIPHERTEXT_BYTES],
                                         uint8_t secret_key[CODEKEM_MDPCMCELIECE4801_SECRET_KEY_BYTES],
                                         codekem_mdpcMcEliece4801_workspace *workspace);

/* The bare trapdoor, which hides nothing by itself. A message is any 4801 bits. Draws 336 bytes. Errors:
 * PUBLIC_KEY, MESSAGE, RANDOM. */
int codekem_mdpcMcEliece4801_encrypt(uint8_t cipher_text[CODEKEM_MDPCMCELIECE4801_CIPHERTEXT_BYTES],
                                     const uint8_t message[CODEKEM_MDPCMCELIECE4801_MESSAGE_BYTES],
                                     const uint8_t public_key[CODEKEM_MDPCMCELIECE4801_PUBLIC_KEY_BYTES],
                                     const codekem_random *random,
                                     codekem_mdpcMcEliece4801_workspace *workspace);

/* Whoever can call this on a key can break that key. Errors: CIPHERTEXT, SECRET_KEY, DECODING. */
int codekem_mdpcMcEliece4801_decrypt(uint8_t message[CODEKEM_MDPCMCELIECE4801_MESSAGE_BYTES],
                                     const uint8_t cipher_text[CODEKEM_MDPCMCELIECE4801_CIPHERTEXT_BYTES],
                                     const uint8_t secret_key[CODEKEM_MDPCMCELIECE4801_SECRET_KEY_BYTES],
                                     codekem_mdpcMcEliece4801_workspace *workspace);

#ifdef __cplusplus
}
#endif
