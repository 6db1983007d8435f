/* McEliece at n = 2048, t = 27, as in MicroEliece, for 8-bit AVRs. For study: it is too weak for real use.
 *
 * Keys are made by the JavaScript library, may be reused, and stay in a memory that you read for each call.
 *
 * - The public key is stored as it is.
 * - The secret key is stored as the image that `codekem image` writes. The image starts with the key. All
 * that follows is public, so your callback may take the first CODEKEM_GOPPAMCELIECE2048_SECRET_KEY_BYTES from
 * the chip's own flash, and only the rest from a bus that others can watch. No read crosses that border.
 * - A key whose last 32 bytes are all 0x00 or all 0xff is refused as wiped, erased or cut short.
 *
 * No branch depends on a secret, but addresses in SRAM and the chip's flash do. Use no processor with a
 * cache. <codekem/common.h> has the conventions and errors. */
#pragma once

#include "codekem/common.h"

#define CODEKEM_GOPPAMCELIECE2048_PUBLIC_KEY_BYTES 448256UL
#define CODEKEM_GOPPAMCELIECE2048_SECRET_KEY_BYTES 5504
#define CODEKEM_GOPPAMCELIECE2048_SECRET_IMAGE_BYTES 398016UL
#define CODEKEM_GOPPAMCELIECE2048_CIPHERTEXT_BYTES 256
#define CODEKEM_GOPPAMCELIECE2048_SHARED_SECRET_BYTES 32
#define CODEKEM_GOPPAMCELIECE2048_MESSAGE_BYTES 219
#define CODEKEM_GOPPAMCELIECE2048_WORKSPACE_BYTES 1096

typedef struct {
  uint64_t opaque[CODEKEM_GOPPAMCELIECE2048_WORKSPACE_BYTES / 8];
} codekem_goppaMcEliece2048_workspace;

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a shared secret, and the ciphertext that carries it to the key's owner.
 * Errors: CODEKEM_ERR_PUBLIC_KEY, CODEKEM_ERR_RANDOM, CODEKEM_ERR_READ. */
int codekem_goppaMcEliece2048_encapsulate(
    uint8_t cipher_text[CODEKEM_GOPPAMCELIECE2048_CIPHERTEXT_BYTES],
    uint8_t shared_secret[CODEKEM_GOPPAMCELIECE2048_SHARED_SECRET_BYTES], const codekem_memory *public_key,
    const codekem_random *random, codekem_goppaMcEliece2048_workspace *workspace);

/* Recovers the shared secret. A damaged ciphertext is no error: it gives an unrelated secret.
 * Errors: CODEKEM_ERR_SECRET_KEY, also if the image's matrix is missing or another key's; CODEKEM_ERR_READ.
 */
int codekem_goppaMcEliece2048_decapsulate(
    uint8_t shared_secret[CODEKEM_GOPPAMCELIECE2048_SHARED_SECRET_BYTES],
    const uint8_t cipher_text[CODEKEM_GOPPAMCELIECE2048_CIPHERTEXT_BYTES], const codekem_memory *secret_image,
    codekem_goppaMcEliece2048_workspace *workspace);

/* The bare trapdoor, which is the library's `textbook.encrypt`. It is malleable, and encrypting one message
 * twice gives it away. A message has 1,751 bits, so the top bit of its last byte must be zero.
 * Errors: CODEKEM_ERR_MESSAGE, and those of encapsulation. */
int codekem_goppaMcEliece2048_encrypt(uint8_t cipher_text[CODEKEM_GOPPAMCELIECE2048_CIPHERTEXT_BYTES],
                                      const uint8_t message[CODEKEM_GOPPAMCELIECE2048_MESSAGE_BYTES],
                                      const codekem_memory *public_key, const codekem_random *random,
                                      codekem_goppaMcEliece2048_workspace *workspace);

/* Its inverse. Whoever sees the results of this call, or only its errors, can break the key's KEM.
 * Errors: CODEKEM_ERR_DECODING unless there are exactly 27 errors, and those of decapsulation. */
int codekem_goppaMcEliece2048_decrypt(uint8_t message[CODEKEM_GOPPAMCELIECE2048_MESSAGE_BYTES],
                                      const uint8_t cipher_text[CODEKEM_GOPPAMCELIECE2048_CIPHERTEXT_BYTES],
                                      const codekem_memory *secret_image,
                                      codekem_goppaMcEliece2048_workspace *workspace);

#ifdef __cplusplus
}
#endif
