/* Niederreiter's KEM at n = 2048, t = 27, for 8-bit AVRs. For study: this size is too weak for real use.
 *
 * Keys are made by the JavaScript library, may be reused, and stay in a memory that you read for each call.
 *
 * - Both are stored as they are. Keep the secret key in the chip's own flash or EEPROM, off any outside bus.
 * - A key whose last 32 bytes are all 0x00 or all 0xff is refused as wiped, erased or cut short.
 *
 * No branch depends on a secret, but addresses in SRAM and the chip's flash do. Use no processor with a
 * cache. <codekem/common.h> has the conventions and errors. */
#pragma once

#include "codekem/common.h"

#define CODEKEM_GOPPANIEDERREITER2048_PUBLIC_KEY_BYTES 65043UL
#define CODEKEM_GOPPANIEDERREITER2048_SECRET_KEY_BYTES 3038
#define CODEKEM_GOPPANIEDERREITER2048_CIPHERTEXT_BYTES 38
#define CODEKEM_GOPPANIEDERREITER2048_SHARED_SECRET_BYTES 32
#define CODEKEM_GOPPANIEDERREITER2048_WORKSPACE_BYTES 840

typedef struct {
  uint64_t opaque[CODEKEM_GOPPANIEDERREITER2048_WORKSPACE_BYTES / 8];
} codekem_goppaNiederreiter2048_workspace;

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a shared secret, and the ciphertext that carries it to the key's owner.
 * Errors: CODEKEM_ERR_PUBLIC_KEY, CODEKEM_ERR_RANDOM, CODEKEM_ERR_READ. */
int codekem_goppaNiederreiter2048_encapsulate(
    uint8_t cipher_text[CODEKEM_GOPPANIEDERREITER2048_CIPHERTEXT_BYTES],
    uint8_t shared_secret[CODEKEM_GOPPANIEDERREITER2048_SHARED_SECRET_BYTES],
    const codekem_memory *public_key, const codekem_random *random,
    codekem_goppaNiederreiter2048_workspace *workspace);

/* Recovers the shared secret. A damaged ciphertext gives an unrelated one, unless a spare bit is set.
 * Errors: CODEKEM_ERR_CIPHERTEXT, CODEKEM_ERR_SECRET_KEY, CODEKEM_ERR_READ. */
int codekem_goppaNiederreiter2048_decapsulate(
    uint8_t shared_secret[CODEKEM_GOPPANIEDERREITER2048_SHARED_SECRET_BYTES],
    const uint8_t cipher_text[CODEKEM_GOPPANIEDERREITER2048_CIPHERTEXT_BYTES],
    const codekem_memory *secret_key, codekem_goppaNiederreiter2048_workspace *workspace);

#ifdef __cplusplus
}
#endif
